import type { Edit } from "../edits/edit.ts";
import type { Finding, FindingRemedy } from "../findings/finding.ts";
import type { FindingDetail, Linted, LintResult, RemedyDetail } from "../findings/result.ts";
import { redactAll } from "../parse/secrets.ts";
import { inertJson } from "./alerts.ts";
import { helpOf, messageOf, startFoldersOf } from "./wording.ts";

function typed(edit: Edit): NonNullable<RemedyDetail["edits"]>[number] {
  return {
    type: "span" in edit ? "replace" : "key" in edit ? "set-key" : "content" in edit ? "create" : "delete",
    ...edit,
  };
}

/** Leaves out what only our own reporters need, since every field that we show is one that we must keep. */
export function publicFindings(findings: readonly Finding[]): FindingDetail[] {
  const firstMove = findings.findIndex(({ remedies }) => remedies.some(({ kind, edits }) => kind === "move" && edits));
  const detail = (
    { text, caveat, safe = false, edits = [], effect, kind }: FindingRemedy,
    index: number,
  ): RemedyDetail => {
    const isRepeat = kind === "move" && edits.length > 0 && index !== firstMove;
    return { text, caveat, safe, ...(isRepeat ? { editsAt: firstMove } : { edits: edits.map(typed) }), effect };
  };
  return findings.map((finding, index) => {
    const { rule, severity, path, line, column, endLine, endColumn, agents, cause, remedies } = finding;
    return {
      ...{ rule, severity, path, line, column, endLine, endColumn, agents },
      startFolders: startFoldersOf(finding),
      message: messageOf(finding),
      help: helpOf(finding),
      cause: cause?.path,
      remedies: remedies.map((remedy) => detail(remedy, index)),
    };
  });
}

export function publicResult(result: Linted): LintResult {
  return { ...result, findings: publicFindings(result.findings) };
}

export function formatJson(result: object): string {
  return inertJson(redactAll(result));
}
