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

/**
 * A bundle in `dist/lib`, loaded on first use. Compiling is most of a small run, so the build saves V8's bytecode
 * beside it; another version of Node refuses that and compiles the text.
 */
export function lazyLibrary<Library>(name: string): () => Library {
  return once(() => {
    const filename = builtPath(`lib/${name}.cjs`);
    const cachedData = existsSync(filename + BYTECODE_ENDING) ? readFileSync(filename + BYTECODE_ENDING) : undefined;
    const source = `(function(exports,require,module,__dirname){${readFileSync(filename, "utf8")}\n})`;
    const module = { exports: {} };
    new vm.Script(source, { filename, cachedData }).runInThisContext()(module.exports, requireOf(), module, folder);
    return module.exports as Library;
  });
}
