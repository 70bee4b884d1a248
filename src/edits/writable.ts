import { accessSync, constants, statSync } from "node:fs";
import type { FileTree } from "../files/file-tree.ts";
import { ancestors, isWithin } from "../files/paths.ts";

export const READ_ONLY = "it is read-only";

/** Whether a file on disk is closed to writing. Its mode counts for root too, whom the system would let through. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    const stats = statSync(path);
    return stats.isFile() && (stats.mode & 0o222) === 0;
  } catch (error) {
    return ["EACCES", "EPERM", "EROFS"].includes((error as NodeJS.ErrnoException).code ?? "");
  }
}

/** Why we may not write this file of a repository, as a clause such as "it is read-only". Undefined if we may. */
export function whyNotWritable(tree: FileTree, path: string): string | undefined {
  const isInGit = (each: string): boolean => /\/\.git(?:\/|$)/i.test(each.slice(tree.root.length));
  if (!isWithin(path, tree.root)) return "it is outside the repository";
  if (isInGit(path)) return "it is inside .git";
  const existing = ancestors(path).find((each) => tree.exists(each) || tree.isLink(each)) ?? tree.root;
  const real = tree.realPath(existing);
  const link = existing === path ? "it" : tree.show(existing);
  // A tree cannot see where such a link ends.
  if (real === undefined) return `${link} is a link that leads nowhere, into .git or out of the repository`;
  if (!isWithin(real, tree.root)) return "a link takes it outside the repository";
  if (isInGit(real)) return "a link takes it inside .git";
  if (existing !== path) return tree.isFolder(existing) ? undefined : `${tree.show(existing)} is not a folder`;
  return isReadOnly(real) ? READ_ONLY : undefined;
}
