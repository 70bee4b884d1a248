import { groupBy } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { ancestors } from "../files/paths.ts";
import { withKeySet } from "./config-edit.ts";
import type { ChangeSet, Edit, Replace } from "./edit.ts";

/** An edit that cannot be made. The message is a clause that names the file and the cause. */
export class EditRefused extends UsageError {}

/** Where a file is or would be, with the links on the way followed. Two names of one file are edited as one. */
function realTarget(tree: FileTree, path: string): string {
  const existing = ancestors(path).find((each) => tree.exists(each) || tree.isLink(each)) ?? tree.root;
  const real = tree.realPath(existing);
  if (real === undefined)
    throw new EditRefused(`${tree.show(existing)} is a link that leads nowhere, or out of the repository`);
  if (existing !== path && !tree.isFolder(existing)) throw new EditRefused(`${tree.show(existing)} is not a folder`);
  return real + path.slice(existing.length);
}

export function withReplacements(text: string, edits: readonly Replace[], name: string): string {
  let [result, done] = ["", 0];
  for (const { span, text: replacement } of edits.toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])) {
    if (span[0] < done) throw new EditRefused(`two edits of ${name} overlap`);
    result += text.slice(done, span[0]) + replacement;
    done = span[1];
  }
  return result + text.slice(done);
}

function bytesAfter(before: Buffer | null, edits: readonly Edit[], name: string): Buffer | null {
  const whole = edits.find((edit) => "content" in edit || "delete" in edit);
  if (whole && edits.length > 1) throw new EditRefused(`two edits of ${name} overlap`);
  if (whole && "delete" in whole) return null;
  if (whole && before) throw new EditRefused(`${name} already exists`);
  if (whole) return Buffer.from(whole.content);

  const old = before?.toString() ?? "";
  if (before && !Buffer.from(old).equals(before))
    throw new EditRefused(`${name} is not valid UTF-8, so writing it back would damage it`);
  const replacements = edits.filter((edit) => "span" in edit);
  const keys = edits.filter((edit) => "key" in edit);
  const text = withReplacements(old, replacements, name);
  try {
    return Buffer.from(keys.reduce((edited, edit) => withKeySet(edited, edit), text));
  } catch (error) {
    throw new EditRefused(`${name} ${(error as Error).message}`);
  }
}

/** What some edits make of a tree's files. An edit that is given twice is made once. Throws `EditRefused`. */
export function compile(tree: FileTree, edits: readonly Edit[]): ChangeSet {
  const changes = new Map<string, { before: Buffer | null; after: Buffer | null }>();
  for (const [path, all] of groupBy(edits, (edit) => realTarget(tree, edit.path))) {
    const name = tree.show(path);
    const before = tree.read(path)?.bytes ?? null;
    if (!before && tree.exists(path))
      throw new EditRefused(`${name} was not read: ${tree.refused.get(path) ?? "it is not a file"}`);
    const distinct = groupBy(all, (edit) => JSON.stringify({ ...edit, path }));
    const own = [...distinct.values()].map(([edit]) => edit);
    const after = bytesAfter(before, own, name);
    if (before && after ? !before.equals(after) : before !== after) changes.set(path, { before, after });
  }
  return changes;
}
