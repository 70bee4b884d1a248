import { oncePer } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { Place, TextFile } from "../files/text-file.ts";
import { isInCode } from "../parse/markdown-tree.ts";

const COMMENT = /<!--\s*agent-budget-disable(-next-line)?(\s.{0,500}?)??-->/gs;

interface Suppression {
  /** Empty for all rules. */
  rules: string[];
  /** Absent for the whole file. */
  line?: number;
}

const suppressionsIn = oncePer((file: TextFile): Suppression[] =>
  [...file.text.matchAll(COMMENT)]
    .filter(({ index }) => !isInCode(file, index))
    .map(({ 0: comment, 1: isNextLine, 2: words = "", index }) => {
      // Formatters put a blank line after a comment.
      const end = index + comment.length;
      const next = file.offsetOf(file.placeAt(end).line + 1);
      const line = file.placeAt(next + Math.max(0, file.text.slice(next).search(/\S/))).line;
      return { rules: words.split(/\s--/)[0]?.match(/[^\s,]+/g) ?? [], line: isNextLine ? line : undefined };
    }),
);

/** Whether a comment in the file turns the rule off there. Words after ` -- ` are the reason. */
export function isSuppressed(tree: FileTree, rule: string, at: Place): boolean {
  const file = tree.read(at.path);
  if (!file) return false;
  return suppressionsIn(file).some(
    ({ rules, line = at.line }) => line === at.line && (rules.length === 0 || rules.includes(rule)),
  );
}

/** The rules that a file's comments turn off, whatever their lines. */
export function suppressedRules(file: TextFile | undefined): string[] {
  return file ? suppressionsIn(file).map(({ rules }) => rules.join()) : [];
}
