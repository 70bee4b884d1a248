#!/usr/bin/env node
import { builtPath } from "../base/built.ts";
import { requireBundle } from "./bytecode.ts";

requireBundle(builtPath("lib/command.cjs"));
