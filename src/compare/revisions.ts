import { oncePer } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { FileTree } from "../files/file-tree.ts";
import { gitAnswer, gitFiles } from "../files/git.ts";
import { type Revision, revisionStore } from "../files/git-store.ts";
import { child, isWithin } from "../files/paths.ts";
import { ignoredIn, PORTABLE_ROOT, portableStore } from "../files/portable-store.ts";

function notInGit(flag: string): UsageError {
  return new UsageError(
    `${flag} needs a git repository that git can read here. Try "git status" to see what is wrong.`,
  );
}

/** The commit at which HEAD left `ref`. Before the first commit, HEAD is the empty tree. */
export function mergeBase(root: string, ref: string): string {
  // During a merge the files already hold what the other side brings.
  const merging = gitAnswer(root, "rev-parse", "--verify", "MERGE_HEAD") ?? [];
  const base = gitAnswer(root, "merge-base", "--end-of-options", ref, ...["HEAD", merging].flat());
  if (base) return base;
  const isShallow = gitAnswer(root, "rev-parse", "--is-shallow-repository");
  if (!isShallow) throw notInGit("--base");
  const emptyTree = ref === "HEAD" && gitAnswer(root, "hash-object", "-t", "tree", "--stdin");
  if (emptyTree) return emptyTree;
  const deepen = 'Run "git fetch --unshallow", or in GitHub Actions check out with fetch-depth: 0.';
  if (gitAnswer(root, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`)) {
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
  const conflicted = gitFiles(disk.root, "--unmerged")[0]?.replace(/^[^\t]*\t/, "");
  if (conflicted)
    throw new UsageError(
      `--staged cannot judge ${conflicted}, which has a merge conflict. Resolve it and run "git add".`,
    );
  return treeOf(
    disk,
    revisionStore(disk, undefined, () => false),
    "--staged",
  );
}

/** Ignored files are in no commit. Where the other side has them, so does this one, or they would count as growth. */
export function commitTree(disk: FileTree, commit: string, hasIgnoredFiles: boolean): RevisionTree {
  // Asking git walks the tree again, and most checkouts have no untracked file that we look at.
  const ignored = oncePer(ignoredIn);
  const isIgnored = (path: string): boolean => hasIgnoredFiles && ignored(disk)(path);
  return treeOf(disk, revisionStore(disk, commit, isIgnored), "--base");
}

/**
 * The commit that the index follows, if the index changes one of these files, or adds or removes any.
 * A merge has none: what its other side takes away was judged there.
 */
export function lastCommitTree(disk: FileTree, read: readonly string[]): RevisionTree | undefined {
  const listed =
    gitAnswer(disk.root, "diff-index", "--cached", "--relative", "--name-status", "-z", "HEAD", "--") ?? "";
  const matters = [...listed.matchAll(/([A-Z])\0([^\0]+)/g)].some(
    ([, status, name = ""]) => status !== "M" || read.some((path) => isWithin(path, child(disk.root, name))),
  );
  if (!matters || gitAnswer(disk.root, "rev-parse", "--verify", "MERGE_HEAD")) return undefined;
  return commitTree(disk, "HEAD", false);
}

/** The repository without home or git-ignored files, so that a laptop and CI agree. */
export function portableTree(tree: FileTree): FileTree {
  return new FileTree(portableStore(tree), { root: PORTABLE_ROOT });
}
