import { groupBy, unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { resolveWritten } from "../files/paths.ts";
import type { Finding } from "../findings/finding.ts";
import type { PageFacts, PageLines } from "../findings/page-data.ts";
import { redact, redactedLines, whereOf } from "../parse/secrets.ts";

const CONTEXT_LINES = 5;
const KEY = /^\s*["']?[\w.-]+["']?\s*[:=]/;
const PLAIN_VALUE = /^(?:\d{1,7}|true|false)$/;

/** Whether a config's line is a key whose value is a small number or a switch, or words that the finding says anyway. */
function tellsNothingNew(text: string, { headline, details }: Finding): boolean {
  const wordsIn = (some: string): string[] => some.split(/[\s"',.:;{}[\]]+/).filter(Boolean);
  const said = new Set([headline, ...details].flatMap(wordsIn));
  return KEY.test(text) && wordsIn(text.replace(KEY, "")).every((word) => PLAIN_VALUE.test(word) || said.has(word));
}

/** A config or a script can hold a secret in a shape that we do not know, so it gives far less than Markdown does. */
function excerptOf(path: string, lines: readonly string[], findings: readonly Finding[]): PageLines {
  const isMarkdown = /\.(?:mdc?|markdown)$/i.test(path);
  const isShown = (text: string, line: number): boolean =>
    findings.some((finding) =>
      isMarkdown
        ? Math.abs(line - finding.line) <= CONTEXT_LINES
        : line === finding.line && tellsNothingNew(text, finding),
    );
  return lines.map((text, index) => (isShown(text, index + 1) ? text : null));
}

/** The whole text of the instruction files, and of any other file the lines around its findings. */
export function pageFilesOf(tree: FileTree, sent: readonly string[], findings: readonly Finding[]): PageFacts["files"] {
  const whole = new Set(sent.filter((path) => whereOf(path) === "prose"));
  const byPath = groupBy(findings, ({ path }) => path);
  return unique([...whole, ...byPath.keys()]).flatMap((path): PageFacts["files"] => {
    const file = tree.read(resolveWritten(path, tree.root, tree.home));
    if (!file) return [];
    const lines = redactedLines(file);
    return [[redact(path), whole.has(path) ? lines : excerptOf(path, lines, byPath.get(path) ?? [])]];
  });
}
