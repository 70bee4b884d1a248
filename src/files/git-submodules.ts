import { unique } from "../base/collections.ts";
import type { FileTree } from "./file-tree.ts";
import { git, gitAnswer } from "./git.ts";
import { listingOf } from "./git-listing.ts";
import { child } from "./paths.ts";

export const SUBMODULE_MODE = "160000";
const SUBMODULE_RECORD = new RegExp(`${SUBMODULE_MODE}(?<=(?:^|\\0).{6})[^\\0]*`, "g");

/** The object id in a record of `ls-tree` or `ls-files --stage`. */
export function idIn(record: string | undefined): string | undefined {
  return record?.match(/[0-9a-f]{40,}/)?.[0];
}

/** Undefined for a submodule that is not checked out, where git would answer for the repository around it. */
export function checkedOutCommit(disk: FileTree, path: string): string | undefined {
  const isCheckedOut = disk.realPath(path) === path && disk.store.kindOf(child(path, ".git"));
  return isCheckedOut ? gitAnswer(path, "rev-parse", "--verify", "HEAD") : undefined;
}

/** The commit of each submodule, as a commit of `root` records it or, without one, its index. */
function pointersIn(disk: FileTree, root: string, commit?: string): Map<string, string | undefined> {
  const records = listingOf(disk, root, commit)?.match(SUBMODULE_RECORD) ?? [];
  return new Map(records.map((record) => [child(root, record.slice(record.indexOf("\t") + 1)), idIn(record)]));
}

function uncomparedIn(
  disk: FileTree,
  root: string,
  base: string,
  now: string | undefined,
  isStaged: boolean,
): string[] {
  const [before, after] = [pointersIn(disk, root, base), pointersIn(disk, root, now)];
  return unique([...before.keys(), ...after.keys()]).flatMap((path) => {
    const [was, onDisk] = [before.get(path), checkedOutCommit(disk, path)];
    // A checkout that is still at the base's commit does not show where the change moves it.
    const is = isStaged || !onDisk || onDisk === was ? after.get(path) : onDisk;
    if (is === was) return [];
    const isInClone = (commit?: string): boolean => !commit || Boolean(onDisk && git(path, ["cat-file", "-e", commit]));
    if (!isInClone(was) || !(isStaged ? isInClone(is) : is === onDisk)) return [path];
    return was && is ? uncomparedIn(disk, path, was, is, isStaged) : [];
  });
}

/**
 * The absolute paths of the submodules that were added, moved or removed since `commit`, and of which this clone
 * cannot show both sides. What such a change does to a prompt is not seen. `head` is a commit that stands for the index.
 */
export function uncomparedSubmodules(disk: FileTree, commit: string, isStaged = false, head?: string): string[] {
  return uncomparedIn(disk, disk.root, commit, head, isStaged);
}
