import { UsageError } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { commit } from "./commit.ts";
import { whyNotWritable } from "./writable.ts";

/** Why we may not put new text in place of this file, as a clause. We never replace what we could not read. */
export function whyNotReplaceable(tree: FileTree, path: string): string | undefined {
  const isUnread = !tree.read(path) && tree.exists(path);
  return whyNotWritable(tree, path) ?? (isUnread ? (tree.refused.get(path) ?? "it is not a file") : undefined);
}

/** Gives files of the repository these texts, all or none. The tree must show the disk. */
export function saveFiles(tree: FileTree, texts: Iterable<readonly [path: string, text: string]>): void {
  const changes = [...texts].flatMap(([path, text]) => {
    const [before, after] = [tree.read(path)?.bytes ?? null, Buffer.from(text)];
    if (before?.equals(after)) return [];
    const reason = whyNotReplaceable(tree, path);
    if (reason) throw new UsageError(`Cannot write ${tree.show(path)}: ${reason}. Nothing was changed.`);
    return [[path, { before, after }] as const];
  });
  commit(new Map(changes), tree.show);
}
