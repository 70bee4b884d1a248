#!/usr/bin/env node
import { builtPath } from "../base/built.ts";
import { tuneForShortRun } from "../base/engine-flags.ts";
import { requireBundle } from "./bytecode.ts";

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 2));
// By then all is written. Node would go on to take its heap apart, object by object.
process.on("beforeExit", () => process.exit());

tuneForShortRun();
requireBundle(builtPath("lib/command.cjs"));
