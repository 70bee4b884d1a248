import { setFailed } from "@actions/core";
import { tuneForShortRun } from "../base/engine-flags.ts";
import { UsageError } from "../base/usage-error.ts";
import { printable } from "../reporters/terminal.ts";
import { runAction } from "./run.ts";

tuneForShortRun();
runAction().catch((error: Error) => {
  const message = error instanceof UsageError ? error.message : `${error.stack}\nThis is a bug in agent-budget.`;
  setFailed(message.split("\n").map(printable).join("\n"));
  process.exitCode = 2;
});
