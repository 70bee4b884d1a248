import { oncePer } from "../base/collections.ts";
import type { ChangeSet, Edit } from "../edits/edit.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { Finding } from "../findings/finding.ts";
import type { FileChange } from "../findings/fix-result.ts";
import { redact, whereOf } from "../parse/secrets.ts";

/** Gives the findings' edits the paths that the user sees. Findings that share edits still do. */
export function showEdits(tree: FileTree, findings: readonly Finding[]): Finding[] {
  const shown = oncePer((edits: readonly Edit[]) => edits.map((edit) => ({ ...edit, path: tree.show(edit.path) })));
  return findings.map((finding) => ({
    ...finding,
    remedies: finding.remedies.map((remedy) => ({ ...remedy, edits: remedy.edits && shown(remedy.edits) })),
  }));
}

export function showChanges(tree: FileTree, changes: ChangeSet): FileChange[] {
  return [...changes].map(([path, { before, after }]) => {
    const shown = (bytes: Buffer | null): string | null => bytes && redact(bytes.toString(), whereOf(path));
    return { path: tree.show(path), before: shown(before), after: shown(after) };
  });
}
