import type { FileTree } from "./file-tree.ts";
import { child, isWithin } from "./paths.ts";
import { isGitIgnored } from "./search.ts";
import type { Store } from "./store.ts";

/** Some agents send absolute paths, so sizes are the same on every machine only under one root. */
export const PORTABLE_ROOT = "/repo";

/** A repository as every clone has it: without ignored files, and at `PORTABLE_ROOT`. */
export function portableStore(tree: FileTree, isTracked: (path: string) => boolean): Store {
  const real = (path: string): string => tree.root + path.slice(PORTABLE_ROOT.length);
  const isShared = (path: string): boolean => isTracked(path) || !isGitIgnored(tree, path);
  const { store } = tree;
  return {
    kindOf(path) {
      const kind = isWithin(path, PORTABLE_ROOT) ? store.kindOf(real(path)) : undefined;
      return kind && isShared(real(path)) ? kind : undefined;
    },
    list: (folder) => store.list(real(folder)).filter(({ name }) => isShared(child(real(folder), name))),
    linkTarget: (path) => store.linkTarget(real(path)),
    size: (path) => store.size(real(path)),
    read: (path) => store.read(real(path)),
  };
}
