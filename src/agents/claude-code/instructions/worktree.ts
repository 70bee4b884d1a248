import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, dirname, resolve } from "../../../files/paths.ts";

/** The checkout that a git worktree belongs to, where that is in view. A submodule has none. */
export function mainCheckout(tree: FileTree, gitRoot: string | undefined): string | undefined {
  if (!gitRoot || !tree.isFile(child(gitRoot, ".git"))) return undefined;
  const written = /^gitdir: *(.+)/.exec(tree.read(child(gitRoot, ".git"))?.text ?? "")?.[1];
  if (!written) return undefined;
  const own = resolve(gitRoot, written.trim());
  const common = tree.mayLookAt(own) ? tree.read(child(own, "commondir"))?.text.trim() : undefined;
  const shared = common && resolve(own, common);
  return shared && basename(shared) === ".git" ? dirname(shared) : undefined;
}
