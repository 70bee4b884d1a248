import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import vm from "node:vm";

/** Each bundle is given the folder of the build. Tests run the source, and use the last build's. */
declare const BUILD_FOLDER: string | undefined;
const folder = typeof BUILD_FOLDER === "string" ? BUILD_FOLDER : `${import.meta.dirname}/../../dist`;

/** The path of a file that the build put in `dist/`. */
export function builtPath(name: string): string {
  return `${folder}/${name}`;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/** Bytecode is safe only on the platform that made it. */
export const BYTECODE_ENDING = `.${process.platform}-${process.arch}.bytecode`;

const requireOf = once(() => createRequire(builtPath("cli.js")));

/** One of Node's own modules, which only the runs that need it pay to load. */
export function lazyModule<Module>(id: string): () => Module {
  return once(() => requireOf()(id));
}

/** V8 checks only the length of the text, so a bytecode file starts with a copy of the text that it was made from. */
function bytecodeOf(filename: string, code: Buffer): Buffer | undefined {
  const saved = existsSync(filename + BYTECODE_ENDING) ? readFileSync(filename + BYTECODE_ENDING) : undefined;
  return saved?.subarray(0, code.length).equals(code) ? saved.subarray(code.length) : undefined;
}

/**
 * A bundle in `dist/lib`, loaded on first use. Compiling is most of a small run, so the build saves V8's bytecode
 * beside it; another version of Node refuses that and compiles the text.
 */
export function lazyLibrary<Library>(name: string): () => Library {
  return once(() => {
    const filename = builtPath(`lib/${name}.cjs`);
    const code = readFileSync(filename);
    const cachedData = bytecodeOf(filename, code);
    const source = `(function(exports,require,module,__dirname){${code.toString()}\n})`;
    const module = { exports: {} };
    new vm.Script(source, { filename, cachedData }).runInThisContext()(module.exports, requireOf(), module, folder);
    return module.exports as Library;
  });
}

/** A JSON file of the build, read on first use. */
export function lazyJson<Value>(name: string): () => Value {
  return once(() => JSON.parse(readFileSync(builtPath(name), "utf8")));
}
