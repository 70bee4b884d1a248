import { cached, oncePer } from "../base/collections.ts";
import type { FileTree } from "./file-tree.ts";
import { git } from "./git.ts";

const listingsFor = oncePer((_: FileTree) => new Map<string, string | undefined>());

/**
 * The files of a commit of the repository at `root`, or without one those of its index, asked once for each view of the
 * disk. Each record is "MODE [TYPE] ID [STAGE]", a tab, the path and a NUL. Undefined when git cannot list them.
 */
export function listingOf(disk: FileTree, root: string, commit?: string): string | undefined {
  return cached(listingsFor(disk), `${root}\0${commit}`, () =>
    git(root, commit ? ["ls-tree", "-r", "-z", commit] : ["ls-files", "--stage", "-z"])?.toString(),
  );
}
