import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, Range } from "vscode-languageserver";
import { groupBy } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { resolveWritten } from "../files/paths.ts";
import type { LineRange } from "../files/text-file.ts";
import type { Finding } from "../findings/finding.ts";
import { redact } from "../parse/secrets.ts";
import { messageOf, waysOutOf } from "../reporters/wording.ts";
import type { View } from "./workspace.ts";

const SOURCE = "agent-budget";
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
} as const;

/** The real path of a finding's file, which is the one that an editor changes. */
export function pathOf(tree: FileTree, { path }: Pick<Finding, "path">): string {
  const absolute = resolveWritten(path, tree.root, tree.home);
  return tree.realPath(absolute) ?? absolute;
}

function rangeOf(tree: FileTree, path: string, [first, last]: LineRange, column = 1): Range {
  return Range.create(first - 1, column - 1, last - 1, tree.read(path)?.line(last).length ?? 0);
}

/** The finding is underlined on its first line alone. Its lost lines are only greyed, so that they stay readable. */
function diagnosticsOf(tree: FileTree, finding: Finding): Diagnostic[] {
  const { rule: code, severity, line, column, endLine, endColumn, loss, headline } = finding;
  const path = pathOf(tree, finding);
  const range = rangeOf(tree, path, [line, line], column);
  if (endLine === line) range.end.character = endColumn - 1;
  const message = redact([messageOf(finding), ...waysOutOf(finding)].join("\n"));
  // Advice is about text that some agent does get.
  const lost = severity === "info" ? [] : (loss?.lines ?? []);
  return [
    { source: SOURCE, code, severity: SEVERITIES[severity], range, message },
    ...lost.map((lines) => ({
      source: SOURCE,
      code,
      severity: DiagnosticSeverity.Hint,
      tags: [DiagnosticTag.Unnecessary],
      range: rangeOf(tree, path, lines),
      message: redact(headline),
    })),
  ];
}

/** By real path. */
export function diagnosticsIn({ session: { tree }, findings, faults }: View): Map<string, Diagnostic[]> {
  const placed = [
    ...faults.map(({ at, message }) => ({
      path: at.path,
      diagnostics: [
        {
          source: SOURCE,
          code: "invalid-config",
          severity: DiagnosticSeverity.Error,
          range: Range.create(at.line - 1, at.column - 1, at.line, 0),
          message: redact(message),
        },
      ],
    })),
    ...findings
      .filter((finding) => !finding.isInSummary && tree.isFile(pathOf(tree, finding)))
      .map((finding) => ({ path: pathOf(tree, finding), diagnostics: diagnosticsOf(tree, finding) })),
  ];
  return new Map(
    [...groupBy(placed, ({ path }) => path)].map(([path, own]) => [
      path,
      own.flatMap(({ diagnostics }) => diagnostics),
    ]),
  );
}
