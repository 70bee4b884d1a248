import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { once } from "./collections.ts";

/** Each bundle is given the folder of the build. Tests run the source, and use the last build's. */
declare const BUILD_FOLDER: string | undefined;
const folder = typeof BUILD_FOLDER === "string" ? BUILD_FOLDER : `${import.meta.dirname}/../../dist`;

/** The path of a file that the build put in `dist/`. */
export function builtPath(name: string): string {
  return `${folder}/${name}`;
}

const requireOf = once(() => createRequire(builtPath("cli.js")));

/** One of Node's own modules, which only the runs that need it pay to load. */
export function lazyModule<Module>(id: string): () => Module {
  return once(() => requireOf()(id));
}

let loadBundle = (filename: string): unknown => requireOf()(filename);

/** Lets the command load its libraries from their saved bytecode. */
export function loadLibrariesWith(load: typeof loadBundle): void {
  loadBundle = load;
}

/** A bundle in `dist/lib`, loaded on first use. */
export function lazyLibrary<Library>(name: string): () => Library {
  return once(() => loadBundle(builtPath(`lib/${name}.cjs`)) as Library);
}

/** A JSON file of the build, read on first use. */
export function lazyJson<Value>(name: string): () => Value {
  return once(() => JSON.parse(readFileSync(builtPath(name), "utf8")));
}
