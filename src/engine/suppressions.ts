import { oncePer, unique } from "../base/collections.ts";
import { suggest } from "../base/usage-error.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isWithin } from "../files/paths.ts";
import type { Place, TextFile } from "../files/text-file.ts";
import type { RuleContext, UnusedSuppression } from "../findings/rule.ts";
import { isInCode } from "../parse/markdown-tree.ts";
import { allPrompts } from "../prompt/install.ts";
import type { Session } from "./session.ts";

const COMMENT = /<!--\s*agent-budget-disable(-next-line)?(\s.{0,500}?)??-->/gs;

/** One rule's name in a disabling comment, or a comment that names none and so covers them all. */
export interface Suppression {
  at: Place;
  rule?: string;
  /** Absent for the whole file. */
  line?: number;
}

/** Words after ` -- ` are the reason. */
export const suppressionsIn = oncePer((file: TextFile): Suppression[] =>
  [...file.text.matchAll(COMMENT)]
    .filter(({ index }) => !isInCode(file, index))
    .flatMap(({ 0: comment, 1: isNextLine, 2: words = "", index }) => {
      // Formatters put a blank line after a comment.
      const next = file.offsetOf(file.placeAt(index + comment.length).line + 1);
      const { line } = file.placeAt(next + Math.max(0, file.text.slice(next).search(/\S/)));
      const rules = words.split(/\s--/)[0]?.match(/[^\s,]+/g) ?? [undefined];
      return rules.map((rule) => ({ at: file.placeAt(index), rule, line: isNextLine ? line : undefined }));
    }),
);

/** The comments that turn a rule off at a place. */
export function suppressionsAt(tree: FileTree, id: string, at: Place): Suppression[] {
  const file = tree.read(at.path);
  return file ? suppressionsIn(file).filter(({ rule = id, line = at.line }) => rule === id && line === at.line) : [];
}

/** The comments in the agents' files that name no rule, or that hide nothing in a run which would show it. */
export function unusedComments(session: Session, context: RuleContext, used: Set<Suppression>): UnusedSuppression[] {
  const { tree, rules, setup } = session;
  const paths = new Set<string>();
  const note = ({ path }: { path?: string }): unknown => path && paths.add(path);
  for (const { sources, passedOver } of allPrompts(context)) {
    sources.forEach(note);
    passedOver.forEach(note);
  }
  const realKey = ({ at, rule }: Suppression): string => `${tree.realPath(at.path)} ${at.line} ${at.column} ${rule}`;
  const usedKeys = new Set([...used].map(realKey));
  // Another agent or model, a base or a longer history may well have a finding for the comment to hide.
  const isPartial = Boolean(setup.agents?.length || setup.model);
  const ids = rules.map(({ id }) => id);
  return unique([...paths].flatMap((path) => (isWithin(path, tree.root) && tree.read(path)) || []))
    .flatMap(suppressionsIn)
    .flatMap((suppression): UnusedSuppression[] => {
      const { at, rule } = suppression;
      if (rule !== undefined && !ids.includes(rule))
        return [{ kind: "comment", at, rule, suggestion: suggest(rule, ids) }];
      const isUncertain = isPartial || (rule !== undefined && session.traitsOf(rule).needs !== undefined);
      return isUncertain || usedKeys.has(realKey(suppression)) ? [] : [{ kind: "comment", at, rule }];
    });
}
