#!/usr/bin/env node
import { builtPath } from "../base/built.ts";
import { runBundle } from "./bytecode.ts";

runBundle(builtPath("lib/command.cjs"));
