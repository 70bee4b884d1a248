import { statSync } from "node:fs";
import { commit } from "../../edits/commit.ts";
import type { FileTree } from "../../files/file-tree.ts";
import type { MovePlan } from "./plan.ts";

/** The bits of a mode for a file's group and for all others. */
const CLASSES = [0o070, 0o007];
const READ = 0o444;

/** Makes all of a plan's changes, or none. Whoever may not read a file that sheds text may not read the new files either. */
export function writePlan(tree: FileTree, { moves, trial }: MovePlan): void {
  const modes = moves.map(({ piece }) => statSync(piece.file.path, { throwIfNoEntry: false })?.mode ?? 0);
  const shutOut = CLASSES.filter((bits) => modes.some((mode) => !(mode & bits & READ)));
  // A mask closes each file from its first byte on, which a later chmod would not. A worker thread cannot set one.
  const usual = shutOut.length > 0 ? process.umask(0o077) : undefined;
  try {
    if (usual !== undefined) process.umask(shutOut.reduce((mask, bits) => mask | bits, usual));
    commit(trial.changes, tree.show);
  } finally {
    if (usual !== undefined) process.umask(usual);
  }
}
