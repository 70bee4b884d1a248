import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { FileTree } from "./file-tree.ts";
import { ancestors, dirname, isWithin } from "./paths.ts";

/** Replaces a file in one step, so that a failure leaves the old one whole. Its mode, and any link to it, stay. */
export function writeAtomically(path: string, content: string | Buffer): void {
  const old = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be renamed over.
  if (old && !old.isFile()) {
    writeFileSync(path, content);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(temporary, content, { flag: "wx" });
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Whether writing here stays inside the repository and out of `.git`, wherever links on the way lead. */
export function isWritable(tree: FileTree, path: string): boolean {
  const existing = ancestors(path).find((each) => tree.exists(each) || tree.isLink(each)) ?? path;
  const real = tree.realPath(existing);
  return (
    real !== undefined &&
    isWithin(path, tree.root) &&
    isWithin(real, tree.root) &&
    !/\/\.git(?:\/|$)/i.test(real.slice(tree.root.length))
  );
}
