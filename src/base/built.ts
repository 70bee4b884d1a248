import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The path of a file that the build put in `dist/`. */
export function builtPath(name: string): string {
  return require.resolve(`#dist/${name}`);
}

/** A library bundled on its own (see `scripts/build.ts`), so that only the runs that need it pay to load it. */
export function lazyLibrary<Library>(name: string): () => Library {
  let library: Library | undefined;
  return () => {
    library ??= require(`#dist/lib/${name}.cjs`);
    return library as Library;
  };
}
