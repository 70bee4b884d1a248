import { cached, oncePer, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, dirname } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";

const markedIn = oncePer((_: FileTree) => new Map<string, string | undefined>());

/** The nearest folder, from `cwd` up, that holds one of the markers. */
export function nearestMarked(tree: FileTree, cwd: string, markers: readonly string[] = [".git"]): string | undefined {
  return cached(markedIn(tree), `${cwd}\0${markers.join("\0")}`, () => {
    if (markers.some((marker) => tree.exists(child(cwd, marker)))) return cwd;
    return dirname(cwd) === cwd ? undefined : nearestMarked(tree, dirname(cwd), markers);
  });
}

/** The repository's folders that hold a file with one of these names. */
export function foldersWith(tree: FileTree, names: readonly string[]): string[] {
  return unique(findNamed(tree, names).map((path) => dirname(path)));
}
