import { unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ignoresPath } from "../../files/ignore-files.ts";
import { ancestors, child, dirname, isWithin, relative } from "../../files/paths.ts";
import { foldersNamed } from "../../files/search.ts";
import type { Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { folderTrigger } from "../shared/triggers.ts";
import { UNSEARCHED } from "./data.ts";

/** A folder whose files it loads. Those of a nested one wait for `trigger`. */
export interface Home {
  folder: string;
  trigger?: Trigger;
}

/** The root and the folders above it, nearest first. */
export function upperHomes(tree: FileTree): Home[] {
  return (tree.seesOutside ? ancestors(tree.root) : [tree.root]).map((folder) => ({ folder }));
}

/** Those of the folders that lie below the root, where it searches. */
export function nestedHomes({ tree, isOwn, reads }: AgentContext, folders: readonly string[]): Home[] {
  const isSearched = (folder: string): boolean =>
    !relative(tree.root, folder)
      .split("/")
      .some((name) => UNSEARCHED.includes(name));
  return unique(folders)
    .filter((folder) => folder !== tree.root && isSearched(folder))
    .filter((folder) => isOwn(folder) || reads.some((path) => isWithin(path, folder)))
    .map((folder) => ({ folder, trigger: folderTrigger(tree, folder) }));
}

/** The folders that hold one of these, each of the form ".cursor/rules". */
export function foldersHolding(tree: FileTree, names: readonly string[]): string[] {
  return foldersNamed(tree, names).map((path) => dirname(dirname(path)));
}

/** Set for a file that .cursorignore hides. */
export function hidden(tree: FileTree, path: string): Loaded | undefined {
  const file = isWithin(path, tree.root) ? tree.read(child(tree.root, ".cursorignore")) : undefined;
  if (!file || !ignoresPath(file, relative(tree.root, path))) return undefined;
  return { passedOver: [{ path, reason: "disabled", because: ".cursorignore hides it", isNormal: true }] };
}
