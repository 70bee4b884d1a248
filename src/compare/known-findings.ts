import { RULES } from "../../rules/index.ts";
import { groupBy } from "../base/collections.ts";
import { type DetailedFinding, LOSS_RULES, SEVERITIES } from "../findings/finding.ts";
import type { Rule } from "../findings/rule.ts";
import { redact } from "../parse/secrets.ts";

/** What it takes to know a finding again. No line number: text moves. */
export type KnownFinding = Pick<DetailedFinding, "rule" | "path" | "subject" | "agents" | "severity" | "amount">;

/** Stages of one loss. Going from one to a milder one is no news. */
const LOSS_STAGES = ["near-limit", ...LOSS_RULES];

/** Elsewhere an amount follows the size of the whole prompt, and does not say that the fault grew. */
function hasTellingAmount(rule: string): boolean {
  return RULES.some(({ id, group }) => id === rule && (group === "size" || group === "truncation"));
}

function isNoWorse(finding: DetailedFinding, known: KnownFinding): boolean {
  if (SEVERITIES.indexOf(finding.severity) < SEVERITIES.indexOf(known.severity)) return false;
  if (finding.rule !== known.rule && [finding.rule, known.rule].includes("near-limit"))
    return finding.rule === "near-limit";
  return !hasTellingAmount(finding.rule) || finding.amount <= known.amount;
}

const familyOf = ({ rule, subject }: KnownFinding): string =>
  LOSS_STAGES.includes(rule) ? "loss" : `${rule}\0${redact(subject)}`;

/** The rules whose earlier findings could excuse these. What we left unchecked shows only once all have run. */
export function rulesBehind(findings: readonly DetailedFinding[]): readonly Rule[] {
  const ids = new Set(findings.flatMap(({ rule }) => (LOSS_STAGES.includes(rule) ? LOSS_STAGES : rule)));
  return RULES.filter(({ id }) => ids.has(id) || ids.has("unchecked-file"));
}

export interface Sorted {
  /** Those that are new or worse. */
  fresh: DetailedFinding[];
  /** Whether any of those is known in a milder form. */
  hasWorse: boolean;
}

/**
 * Sorts out the findings that are known and no worse. Each known one excuses one finding for each of its agents.
 * `earlierPath` gives the name that a file had before.
 */
export function sortOut(
  findings: readonly DetailedFinding[],
  known: readonly KnownFinding[],
  earlierPath = (path: string) => path,
): Sorted {
  const agentsOf = ({ agents }: KnownFinding): string[] => (agents.length ? agents : [""]);
  const excuses = known.flatMap((entry) => agentsOf(entry).map((agent) => ({ entry, agent, isUsed: false })));
  const byFamily = groupBy(excuses, ({ entry, agent }) => `${familyOf(entry)}\0${agent}`);
  let hasWorse = false;

  const isExcused = (finding: DetailedFinding, agent: string): boolean => {
    const unused = byFamily.get(`${familyOf(finding)}\0${agent}`)?.filter(({ isUsed }) => !isUsed) ?? [];
    const here = unused.filter(({ entry }) => entry.path === finding.path || entry.path === earlierPath(finding.path));
    // A finding about a whole prompt points at its largest part, which may now be another.
    const candidates = here.length || !finding.isAboutPrompt ? here : unused;
    const excuse = candidates.findLast(({ entry }) => isNoWorse(finding, entry));
    if (excuse) excuse.isUsed = true;
    else hasWorse ||= candidates.length > 0;
    return excuse !== undefined;
  };
  const fresh = findings.filter(
    (finding) => agentsOf(finding).filter((agent) => !isExcused(finding, agent)).length > 0,
  );
  return { fresh, hasWorse };
}
