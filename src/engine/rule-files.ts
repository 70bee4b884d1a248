import { oncePer } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { ancestors, isWithin } from "../files/paths.ts";
import { allFiles, isGitIgnored, sampleFiles } from "../files/search.ts";
import type { Files } from "../findings/rule.ts";

/** A generated file, or one in a submodule that is not checked out, is there for others. */
function isMissing(tree: FileTree, path: string): boolean {
  if (!isWithin(path, tree.root) || !tree.mayLookAt(path) || tree.exists(path)) return false;
  const steps = ancestors(path, tree.root);
  const nearest = steps.find((step) => tree.exists(step) || tree.isLink(step)) ?? tree.root;
  if (tree.isLink(nearest) && !tree.exists(nearest)) return false;
  if (nearest !== tree.root && tree.isFolder(nearest) && tree.list(nearest).length === 0) return false;
  return !isGitIgnored(tree, path) && !isGitIgnored(tree, `${path}/`);
}

export const filesOf = oncePer(
  (tree: FileTree): Files => ({
    read: (path) => tree.read(path),
    realPath: (path) => tree.realPath(path),
    isMissing: (path) => isMissing(tree, path),
    isGitIgnored: (path) => isWithin(path, tree.root) && isGitIgnored(tree, path),
    namesIn: (folder) => tree.list(folder).map(({ name }) => name),
    some: (matches) => allFiles(tree).some(matches),
    sample: (most) => sampleFiles(tree, most),
  }),
);
