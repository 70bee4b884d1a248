import { UsageError } from "../base/usage-error.ts";
import { FileTree } from "../files/file-tree.ts";
import { git } from "../files/git.ts";
import { type Revision, revisionStore } from "../files/git-store.ts";
import { ancestors, child } from "../files/paths.ts";
import { PORTABLE_ROOT, portableStore } from "../files/portable-store.ts";
import { isGitIgnored } from "../files/search.ts";

const answer = (root: string, ...args: string[]): string | undefined => git(root, args)?.toString().trim() || undefined;

function notInGit(flag: string): UsageError {
  return new UsageError(
    `${flag} needs a git repository that git can read here. Try "git status" to see what is wrong.`,
  );
}

/** The commit at which HEAD left `ref`. */
export function mergeBase(root: string, ref: string): string {
  const base = answer(root, "merge-base", "--end-of-options", ref, "HEAD");
  if (base) return base;
  const isShallow = answer(root, "rev-parse", "--is-shallow-repository");
  if (!isShallow) throw notInGit("--base");
  const deepen = 'Run "git fetch --unshallow", or in GitHub Actions check out with fetch-depth: 0.';
  if (answer(root, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`)) {
    throw new UsageError(
      `${ref} and HEAD have no common commit in this clone.${isShallow === "true" ? ` ${deepen}` : ""}`,
    );
  }
  const branch = ref.replace(/^origin\//, "");
  const fetch = `Run "git fetch origin ${branch}:refs/remotes/origin/${branch}" and use --base origin/${branch}.`;
  const hints = [!/[~^]/.test(ref) && fetch, isShallow === "true" && `The clone is shallow. ${deepen}`];
  throw new UsageError([`This clone has no commit named ${ref}.`, ...hints.filter(Boolean)].join(" "));
}

export interface RevisionTree {
  tree: FileTree;
  /** Throws if anything that was read is not in this clone, since a result without it would be wrong. */
  checkComplete(): void;
}

function treeOf(disk: FileTree, store: Revision | undefined, flag: string): RevisionTree {
  if (!store) throw notInGit(flag);
  const checkComplete = (): void => {
    const [path] = store.missing;
    if (path)
      throw new UsageError(
        `${flag} needs a version of ${disk.show(path)} that this partial clone lacks. Run "git fetch --refetch --no-filter".`,
      );
  };
  return { tree: disk.over(store), checkComplete };
}

export function stagedTree(disk: FileTree): RevisionTree {
  return treeOf(
    disk,
    revisionStore(disk, undefined, () => false),
    "--staged",
  );
}

/** Ignored files are in no commit. Where the other side has them, so does this one, or they would count as growth. */
export function commitTree(disk: FileTree, commit: string, hasIgnoredFiles: boolean): RevisionTree {
  return treeOf(
    disk,
    revisionStore(disk, commit, (path) => hasIgnoredFiles && isGitIgnored(disk, path)),
    "--base",
  );
}

/** The repository without home or git-ignored files, so that a laptop and CI agree. */
export function portableTree(tree: FileTree): FileTree {
  const names =
    git(tree.root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])?.toString().split("\0") ?? [];
  const forced = new Set(names.filter(Boolean).flatMap((name) => ancestors(child(tree.root, name), tree.root)));
  return new FileTree(
    portableStore(tree, (path) => forced.has(path)),
    { root: PORTABLE_ROOT },
  );
}
