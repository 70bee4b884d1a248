import { run } from "./run.ts";

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 2));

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
