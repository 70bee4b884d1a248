import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import vm from "node:vm";

/** Bytecode is safe only on the platform that made it. */
export const BYTECODE_ENDING = `.${process.platform}-${process.arch}.bytecode`;

/** V8 checks only the length of the text, so a bytecode file starts with a copy of the text that it was made from. */
function bytecodeOf(filename: string, code: Buffer): Buffer | undefined {
  const saved = existsSync(filename + BYTECODE_ENDING) ? readFileSync(filename + BYTECODE_ENDING) : undefined;
  return saved?.subarray(0, code.length).equals(code) ? saved.subarray(code.length) : undefined;
}

/**
 * Runs a bundle. Compiling is most of a small run, so the build saves V8's bytecode beside the command's bundle.
 * Another version of Node refuses that, and compiles the text.
 */
export function runBundle(filename: string): void {
  const code = readFileSync(filename);
  const source = `(function(require,__dirname){${code.toString()}\n})`;
  new vm.Script(source, { filename, cachedData: bytecodeOf(filename, code) }).runInThisContext()(
    createRequire(filename),
    dirname(filename),
  );
}
