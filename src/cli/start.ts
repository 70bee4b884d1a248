import { loadLibrariesWith } from "../base/built.ts";
import { tuneForLongRun } from "../base/engine-flags.ts";
import { requireBundle } from "./bytecode.ts";
import { run } from "./run.ts";

/** These can run for seconds, or for hours. */
const LONG_COMMANDS = ["cost", "lsp", "optimize", "usage"];

loadLibrariesWith(requireBundle);
if (LONG_COMMANDS.includes(process.argv[2] ?? "")) tuneForLongRun();

run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  stdout: process.stdout,
  stderr: process.stderr,
  // Opening it takes time, and few runs ask anything.
  get stdin() {
    return process.stdin;
  },
}).then((code) => {
  process.exitCode = code;
});
