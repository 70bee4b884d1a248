import { groupBy } from "../base/collections.ts";
import { dollars } from "../base/words.ts";
import { compareSeverity, type Finding, type Harm } from "../findings/finding.ts";
import type { Rule } from "../findings/rule.ts";
import { redact } from "../parse/secrets.ts";

/** What it takes to know a finding again. No line number: text moves. */
export interface KnownFinding extends Pick<Finding, "rule" | "path" | "subject" | "agents" | "severity" | "dollars"> {
  /** Its harm. Zero with no unit says that none was measured. */
  amount: number;
  unit?: string;
}

type RuleOf = (id: string) => Rule | undefined;

/** A figure that follows the size of the whole prompt may rise by this factor, which any small edit brings. */
const DRIFT = 1.02;

export function asKnown({ rule, path, subject, agents, severity, harm, dollars }: Finding): KnownFinding {
  return { rule, path, subject, agents, severity, amount: harm?.value ?? 0, unit: harm?.unit, dollars };
}

const stageOf = (rule?: Rule): number => rule?.traits?.family?.stage ?? 0;

/** Undefined where the finding is no worse than the known one; else a sentence with both figures, if there are any. */
function howWorse(finding: Finding, known: KnownFinding, ruleOf: RuleOf): string | undefined {
  const rule = ruleOf(finding.rule);
  const rise = stageOf(rule) - stageOf(ruleOf(known.rule));
  const isMoreSevere = compareSeverity(finding.severity, known.severity) < 0;
  if (rise !== 0) return rise > 0 || isMoreSevere ? "" : undefined;
  const [then, now] = [known.dollars, finding.dollars];
  if (then !== undefined && now !== undefined && now > then * DRIFT + 0.005)
    return `This is worse than before: it was ${dollars(then)} a month, and is now ${dollars(now)}.`;
  const { harm } = finding;
  const isComparable = harm && (known.unit === undefined ? known.amount !== 0 : known.unit === harm.unit);
  if (isComparable && rule?.measure && harm.value > known.amount * (rule.measure.followsPrompt ? DRIFT : 1)) {
    const earlier: Harm = { ...harm, value: known.amount };
    return `This is worse than before: it was ${rule.measure.describe(earlier)}, and is now ${rule.measure.describe(harm)}.`;
  }
  return isMoreSevere ? "" : undefined;
}

/** The rules whose earlier findings could excuse these. */
export function rulesBehind(findings: readonly Finding[], rules: readonly Rule[]): Rule[] {
  const familyOf = ({ id, traits }: Rule): string => traits?.family?.name ?? id;
  const families = new Set(rules.filter(({ id }) => findings.some(({ rule }) => rule === id)).map(familyOf));
  return rules.filter((rule) => families.has(familyOf(rule)));
}

export interface Comparison<Known> {
  /** The findings that are new or worse. A worse one says by how much. */
  fresh: Finding[];
  /** Whether any of those is known in a milder form. */
  hasWorse: boolean;
  /** The known ones that are gone, or have fallen to a lower stage. */
  stale: Known[];
}

/**
 * Sets findings against known ones, each of which excuses one finding that is no worse for each of its agents.
 * `pathNow` follows a file that was renamed.
 */
export function compareFindings<Known extends KnownFinding>(
  findings: readonly Finding[],
  known: readonly Known[],
  ruleOf: RuleOf,
  pathNow = (path: string) => path,
): Comparison<Known> {
  const agentsOf = ({ agents }: Pick<Finding, "agents">): string[] => (agents.length ? agents : [""]);
  const keyOf = ({ rule, subject }: Pick<Finding, "rule" | "subject">, agent: string): string =>
    `${ruleOf(rule)?.traits?.family?.name ?? `${rule}\0${redact(subject)}`}\0${agent}`;
  // The mildest excuse that will do is used first, so that each finding meets its own.
  const excuses = known
    .toSorted((a, b) => stageOf(ruleOf(a.rule)) - stageOf(ruleOf(b.rule)) || a.amount - b.amount)
    .flatMap((entry) => agentsOf(entry).map((agent) => ({ entry, agent, path: pathNow(entry.path), isUsed: false })));
  const byKey = groupBy(excuses, ({ entry, agent }) => keyOf(entry, agent));
  const present = new Set<Known>();
  let hasWorse = false;

  /** Undefined where the finding is excused for this agent. */
  const newsOf = (finding: Finding, agent: string): string | undefined => {
    const unused = byKey.get(keyOf(finding, agent))?.filter(({ isUsed }) => !isUsed) ?? [];
    const here = unused.filter(({ path }) => path === finding.path);
    // A finding about a whole prompt points at its largest part, which may now be another.
    const candidates = here.length || !finding.isAboutPrompt ? here : unused;
    const excuse = candidates.find(({ entry }) => howWorse(finding, entry, ruleOf) === undefined);
    const nearest = (excuse ?? candidates.at(-1))?.entry;
    if (nearest && stageOf(ruleOf(finding.rule)) >= stageOf(ruleOf(nearest.rule))) present.add(nearest);
    if (excuse) excuse.isUsed = true;
    else hasWorse ||= nearest !== undefined;
    return nearest ? howWorse(finding, nearest, ruleOf) : "";
  };
  const fresh = findings.flatMap((finding) => {
    const news = agentsOf(finding).flatMap((agent) => newsOf(finding, agent) ?? []);
    const sentence = news.find(Boolean);
    return news.length === 0 ? [] : sentence ? { ...finding, details: [...finding.details, sentence] } : finding;
  });
  return { fresh, hasWorse, stale: known.filter((entry) => !present.has(entry)) };
}
