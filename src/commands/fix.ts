import { groupBy } from "../base/collections.ts";
import { list } from "../base/words.ts";
import { commit } from "../edits/commit.ts";
import type { Edit } from "../edits/edit.ts";
import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { FixResult } from "../findings/fix-result.ts";
import { type Fix, planFixes } from "../fix/plan.ts";
import { keyName } from "../parse/node.ts";
import { redactValue } from "../parse/secrets.ts";
import { showChanges } from "./describe-edits.ts";

const MOST_NAMED = 3;

function describeEdit(tree: FileTree, edit: Edit, findingPath: string): string {
  const path = tree.show(edit.path);
  if (!("key" in edit)) return `${"span" in edit ? "edited" : "content" in edit ? "created" : "deleted"} ${path}`;
  const { key, value } = edit;
  const to = typeof value === "object" ? "" : ` to ${JSON.stringify(redactValue(key, value))}`;
  const step = value === undefined ? `removed ${keyName(key)}` : `set ${keyName(key)}${to}`;
  return path === findingPath ? step : `${step} in ${path}`;
}

function describeFix(tree: FileTree, { remedy, findings: [{ path }] }: Fix): string {
  const steps = groupBy(remedy.edits, (edit) => describeEdit(tree, edit, path));
  return remedy.done ?? list([...steps.keys()], MOST_NAMED);
}

/** Makes the fixes for a session's findings, all or none. A dry run only says what they would be. */
export function fixSession(session: Session, { isUnsafe = false, isDryRun = false } = {}): FixResult {
  const { tree } = session;
  const plan = planFixes(session, isUnsafe);
  const { changes } = plan.session;
  if (!isDryRun) commit(changes, tree.show);
  const placeOf = ({ findings: [{ path, line }] }: Fix) => ({ path, line });
  return {
    applied: plan.applied.map((fix) => ({
      ...placeOf(fix),
      done: describeFix(tree, fix),
      caveat: fix.remedy.caveat,
      tokens: fix.tokens,
    })),
    dropped: plan.dropped.map((fix) => ({ ...placeOf(fix), because: fix.because })),
    unsafeCount: plan.unsafeCount,
    changes: isDryRun ? showChanges(tree, changes) : [],
  };
}
