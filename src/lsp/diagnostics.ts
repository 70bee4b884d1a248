import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Position, Range } from "vscode-languageserver";
import { groupBy } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import { resolveWritten } from "../files/paths.ts";
import type { LineRange } from "../files/text-file.ts";
import type { Finding } from "../findings/finding.ts";
import { redact } from "../parse/secrets.ts";
import { messageOf, waysOutOf } from "../reporters/wording.ts";
import { sentFile } from "./sizes.ts";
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

/** An editor's first line has no byte order mark, and none of its lines holds the line end. */
function positionOf(tree: FileTree, path: string, line: number, column: number): Position {
  const before = (tree.read(path)?.line(line) ?? "").slice(0, Math.max(0, column - 1));
  return { line: line - 1, character: (line === 1 ? before.replace(/^\uFEFF/, "") : before).length };
}

function rangeOf(tree: FileTree, path: string, [first, last]: LineRange, column = 1, endColumn = Infinity): Range {
  return Range.create(positionOf(tree, path, first, column), positionOf(tree, path, last, endColumn));
}

/** What an error may say in the editor. */
export function wordsOf(error: unknown): string {
  const message = redact(error instanceof Error ? error.message : String(error));
  return error instanceof UsageError ? message : `${message}\nThis is a bug in agent-budget.`;
}

/** For each open document of a repository whose check failed, which would otherwise look clean. */
export function notChecked(error: unknown): Diagnostic {
  const message = `This repository was not checked: ${wordsOf(error)}`;
  return { source: SOURCE, severity: DiagnosticSeverity.Warning, range: Range.create(0, 0, 1, 0), message };
}

function linesToGrey(session: Session, path: string, { severity, loss }: Finding): readonly LineRange[] {
  // Advice is about text that some agent does get.
  if (severity === "info" || !loss) return [];
  // To grey a whole file that one agent never looks at would hide where a limit cuts it for another.
  const whole = loss.budget ? undefined : sentFile(session, path);
  return loss.lines.filter(([first, last]) => !whole || first > 1 || last < whole.lineCount);
}

/** The finding is underlined on its first line alone. Its lost lines are only greyed, so that they stay readable. */
function diagnosticsOf(session: Session, finding: Finding): Diagnostic[] {
  const { tree } = session;
  const { rule: code, severity, line, column, endLine, endColumn, headline } = finding;
  const path = pathOf(tree, finding);
  const range = rangeOf(tree, path, [line, line], column, endLine === line ? endColumn : Infinity);
  const message = redact([messageOf(finding), ...waysOutOf(finding)].join("\n"));
  return [
    { source: SOURCE, code, severity: SEVERITIES[severity], range, message },
    ...linesToGrey(session, path, finding).map((lines) => ({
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
export function diagnosticsIn({ session, findings, faults }: View): Map<string, Diagnostic[]> {
  const { tree } = session;
  const placed = [
    ...faults.map(({ at, message }) => ({
      path: tree.realPath(at.path) ?? at.path,
      diagnostics: [
        {
          source: SOURCE,
          severity: DiagnosticSeverity.Error,
          range: Range.create(at.line - 1, at.column - 1, at.line, 0),
          message: redact(message),
        },
      ],
    })),
    ...findings
      .filter((finding) => !finding.isInSummary && tree.isFile(pathOf(tree, finding)))
      .map((finding) => ({ path: pathOf(tree, finding), diagnostics: diagnosticsOf(session, finding) })),
  ];
  return new Map(
    [...groupBy(placed, ({ path }) => path)].map(([path, own]) => [
      path,
      own.flatMap(({ diagnostics }) => diagnostics),
    ]),
  );
}
