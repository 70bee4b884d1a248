import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";

/** The files under a folder, depth first and by name. A folder that two links lead to is entered once. */
export function filesUnder(tree: FileTree, folder: string, entered = new Set<string>()): string[] {
  const real = tree.realPath(folder);
  if (real === undefined || entered.has(real)) return [];
  entered.add(real);
  const paths = tree.list(folder).map(({ name }) => child(folder, name));
  return paths.flatMap((path) => (tree.isFolder(path) ? filesUnder(tree, path, entered) : path));
}

export function readAll(tree: FileTree, paths: readonly string[]): TextFile[] {
  return paths.flatMap((path) => tree.read(path) ?? []);
}
