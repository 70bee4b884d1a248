import { loadLibrariesWith } from "../base/built.ts";
import { requireBundle } from "./bytecode.ts";
import { run } from "./run.ts";

loadLibrariesWith(requireBundle);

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
