import { unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, child, dirname } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";

/** The nearest folder, from `cwd` up, that holds one of the markers. */
export function nearestMarked(tree: FileTree, cwd: string, markers: readonly string[] = [".git"]): string | undefined {
  return ancestors(cwd).find((folder) => markers.some((marker) => tree.exists(child(folder, marker))));
}

/** The repository's folders that hold a file with one of these names. */
export function foldersWith(tree: FileTree, names: readonly string[]): string[] {
  return unique(findNamed(tree, names).map((path) => dirname(path)));
}
