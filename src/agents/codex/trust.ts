import type { FileTree } from "../../files/file-tree.ts";
import { child, isSamePath, resolve } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { nearestMarked } from "../shared/folders.ts";

export type Trust = "trusted" | "unlisted" | "untrusted";

/** The git root, or for a linked worktree that of its main checkout. */
export function mainCheckout(tree: FileTree, cwd: string): string | undefined {
  const root = nearestMarked(tree, cwd);
  if (!root || !tree.seesOutside) return root;
  const pointer = tree.read(child(root, ".git"));
  if (!pointer) return root;
  const gitFolder = resolve(root, pointer.text.replace(/^gitdir:/, "").trim());
  return /^(.*)\/[^/]+\/worktrees\/[^/]+$/.exec(gitFolder)?.[1];
}

/** The first folder with an entry decides. An entry for a parent folder, or with a final slash, matches nothing. */
export function trustOf(tree: FileTree, user: ConfigNode | undefined, folders: readonly (string | undefined)[]): Trust {
  if (!tree.seesOutside) return "trusted";
  const projects = user?.get("projects")?.entries ?? [];
  for (const folder of folders) {
    const entry = projects.find(([path]) => folder && isSamePath(path, folder))?.[1];
    const level = entry?.get("trust_level")?.string;
    if (level === "trusted" || level === "untrusted") return level;
  }
  return "unlisted";
}
