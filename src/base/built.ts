import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cached, once } from "./collections.ts";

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

/** A table as `lazyTable` reads it: each line has a key and a value in JSON, with a tab between them. */
export function tableText(table: object): string {
  const lines = Object.entries(table).map(([key, value]) => `${JSON.stringify(key)}\t${JSON.stringify(value)}`);
  return `\n${lines.join("\n")}\n`;
}

/** A table of the build. A run needs few of its entries, so each is parsed on first use. */
export function lazyTable<Value>(name: string): (key: string) => Value | undefined {
  const text = once(() => readFileSync(builtPath(name), "utf8"));
  const entries = new Map<string, Value | undefined>();
  return (key) =>
    cached(entries, key, () => {
      const [table, head] = [text(), `\n${JSON.stringify(key)}\t`];
      const start = table.indexOf(head);
      return start === -1 ? undefined : JSON.parse(table.slice(start + head.length, table.indexOf("\n", start + 1)));
    });
}
