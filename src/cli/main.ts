#!/usr/bin/env node
import { lazyLibrary } from "../base/built.ts";

lazyLibrary("command")();
