#!/usr/bin/env node
import "node:child_process";
import "node:os";
import { builtPath } from "../base/built.ts";
import { requireBundle } from "./bytecode.ts";
import { tuneForShortRun } from "./engine-flags.ts";

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 2));

tuneForShortRun();
requireBundle(builtPath("lib/command.cjs"));
