import { oncePer } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { child } from "../files/paths.ts";
import type { Finding } from "../findings/finding.ts";
import { isAboutSuppressions, type UnusedSuppression } from "../findings/rule.ts";
import { BASELINE_FILE, readBaseline, type StoredEntry } from "./baseline.ts";
import { asKnown, compareFindings } from "./known-findings.ts";
import { portableTree } from "./revisions.ts";

/** What every clone of the repository would find. */
export const portableFindings = oncePer(
  (session: Session): readonly Finding[] =>
    session.but({ tree: portableTree(session.tree), paths: [], env: {}, history: undefined, base: undefined }).analyze()
      .findings,
);

/** Findings on the entries that no clone has any more. A run for some agents or another model cannot tell. */
function staleEntries(session: Session, known: readonly StoredEntry[]): Finding[] {
  const { tree, setup, rule, rules } = session;
  if (setup.agents?.length || setup.model) return [];
  const analysis = session.analyze();
  if (compareFindings(analysis.everywhere, known, rule).stale.length === 0) return [];
  const path = child(tree.root, BASELINE_FILE);
  const suppressions = compareFindings(portableFindings(session), known, rule).stale.map(
    (entry): UnusedSuppression => ({
      kind: "baseline",
      at: { path, line: entry.line, column: 1 },
      rule: entry.rule,
      about: entry.path,
    }),
  );
  const judges = rules.filter(isAboutSuppressions);
  return analysis.judge(judges, { suppressions }).findings;
}

/** Leaves out the findings that the repository's baseline knows, and adds those about its stale entries. */
export function applyBaseline(
  session: Session,
  findings: readonly Finding[],
): { findings: Finding[]; baselined?: number } {
  const known = readBaseline(session.tree);
  if (!known) return { findings: [...findings] };
  let { fresh, hasWorse } = compareFindings(findings, known, session.rule);
  if (hasWorse) {
    // Local files, or a longer path to the checkout, can make a finding look worse than it is for everyone.
    const unchanged = portableFindings(session).filter(
      (each) => compareFindings([each], known, session.rule).fresh.length === 0,
    );
    const excused = unchanged.map((finding) => ({ ...asKnown(finding), amount: Infinity, dollars: undefined }));
    fresh = compareFindings(findings, [...known, ...excused], session.rule).fresh;
  }
  return { findings: [...fresh, ...staleEntries(session, known)], baselined: findings.length - fresh.length };
}
