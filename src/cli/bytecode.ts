import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import vm from "node:vm";
import { cached } from "../base/collections.ts";

/** Bytecode is safe only on the platform that made it. */
export const BYTECODE_ENDING = `.${process.platform}-${process.arch}.bytecode`;

/**
 * V8 checks only the length of the text, so a bytecode file ends with a copy of the text that it was made from.
 * The bytecode comes first, since V8 copies any that is not aligned in memory.
 */
function bytecodeOf(filename: string, code: Buffer): Buffer | undefined {
  const saved = existsSync(filename + BYTECODE_ENDING) ? readFileSync(filename + BYTECODE_ENDING) : undefined;
  return saved?.subarray(-code.length).equals(code) ? saved.subarray(0, -code.length) : undefined;
}

const loaded = new Map<string, unknown>();

/**
 * As `require`, for a bundle. Compiling is most of a small run, so the build saves V8's bytecode beside the bundles
 * that a typical run loads. Another version of Node refuses that, and compiles the text.
 */
export function requireBundle(filename: string): unknown {
  return cached(loaded, filename, () => {
    const code = readFileSync(filename);
    const source = `(function(module,exports,require,__filename,__dirname){${code.toString()}\n})`;
    const run = new vm.Script(source, { filename, cachedData: bytecodeOf(filename, code) }).runInThisContext();
    const module = { exports: {} };
    run(module, module.exports, createRequire(filename), filename, dirname(filename));
    return module.exports;
  });
}
