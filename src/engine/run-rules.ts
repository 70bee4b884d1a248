import { cached, type Group, groupBy, oncePer } from "../base/collections.ts";
import type { Unchecked } from "../base/limits.ts";
import type { Policy } from "../config/policy.ts";
import type { FileTree } from "../files/file-tree.ts";
import { compareSeverity, type Finding } from "../findings/finding.ts";
import { byHarm } from "../findings/ranking.ts";
import { isAboutSuppressions, type Observation, type Rule, type RuleContext } from "../findings/rule.ts";
import { fold, foldingKey, type Rated } from "./fold.ts";
import { linkedAsText } from "./links-as-text.ts";
import type { Session } from "./session.ts";
import { type Suppression, suppressionsAt } from "./suppressions.ts";
import { isUnknown } from "./unchecked.ts";

/** What keeps a finding from being shown: the paths that were named, a disabling comment or the config. */
type HiddenBy = "paths" | "comment" | "config";

export interface Judged {
  /** Worst first. */
  findings: Finding[];
  hidden: { finding: Finding; by: HiddenBy }[];
  /** The comments that apply to some observation. */
  used: Set<Suppression>;
}

interface Scope {
  /** Whether an observation is about the paths that were named. */
  isWanted(observation: Observation): boolean;
  /** All that we gave up on. Rules are told only of the project's own files. */
  unchecked: readonly Unchecked[];
}

/** Where overrides change a rule's options, it runs once for each set of them, and each path keeps its own run's. */
function observationsOf(rule: Rule, context: RuleContext, policy: Policy): Observation[] {
  if (!policy.overridesOptions(rule)) return [...rule.check(context, policy.choice(rule).options)];
  const optionsAt = (path?: string): string => JSON.stringify(policy.choice(rule, path).options);
  const runs = new Map<string, Observation[]>();
  const paths = context.prompts.flatMap(({ sources, settings }) => [
    ...sources.map(({ path }) => path),
    ...Object.values(settings)
      .flat()
      .map((setting) => setting?.at?.path),
  ]);
  for (const options of [undefined, ...new Set(paths), ...context.manifests.map(({ path }) => path)].map(optionsAt)) {
    cached(runs, options, () =>
      [...rule.check(context, JSON.parse(options))].filter(({ at }) => optionsAt(at.path) === options),
    );
  }
  return [...runs.values()].flat();
}

/** False where an observation judges a file that we gave up on, UTF-16 read as UTF-8, or a link's target as text. */
function isFounded(
  tree: FileTree,
  unchecked: readonly Unchecked[],
  { traits }: Rule,
  { at, cause, isInherited }: Observation,
): boolean {
  const holdsFor = traits?.holdsFor ?? [];
  if (!holdsFor.includes("unparsed") && isUnknown(tree, at.path, unchecked)) return false;
  if (isInherited || holdsFor.includes("undecodable")) return true;
  const file = tree.read(at.path);
  return !file?.isUtf16 && !(cause && tree.read(cause.path)?.isUtf16) && !(file && linkedAsText(tree, file));
}

/** Git is a process to start, so it is not asked about files whose finding the config would hide. */
function withHistory(context: RuleContext, { policy, setup: { history } }: Session, rule: Rule): RuleContext {
  if (!history || !rule.traits?.needs?.includes("history")) return context;
  const isWanted = (path: string): boolean => policy.choice(rule, path).level !== "off" && !policy.isIgnored(path);
  return { ...context, history: (paths, ...period) => history(paths.filter(isWanted), ...period) };
}

const withUsersOfPlugins = oncePer((context: RuleContext): RuleContext => {
  const users = context.installs.filter(({ plugin }) => plugin.isMeantForAgent).map(({ prompt }) => prompt);
  return users.length ? { ...context, prompts: [...context.prompts, ...users] } : context;
});

export function runRules(
  session: Session,
  context: RuleContext,
  rules: readonly Rule[],
  { isWanted, unchecked }: Scope,
): Judged {
  const { tree, policy } = session;
  const judged: Judged = { findings: [], hidden: [], used: new Set() };
  for (const rule of rules) {
    const rate = (observation: Observation): Rated & { by?: HiddenBy } => {
      const { at, maxSeverity = "error" } = observation;
      const { level } = policy.choice(rule, at.path);
      const byDefault = compareSeverity(maxSeverity, rule.severity) > 0 ? maxSeverity : rule.severity;
      // A comment for all rules must not hide the finding that it is itself unused.
      const comments = suppressionsAt(tree, rule.id, at).filter(
        (comment) => comment.rule || !isAboutSuppressions(rule),
      );
      for (const comment of comments) judged.used.add(comment);
      const isOff = level === "off" || policy.isIgnored(at.path);
      const by = isOff ? "config" : comments.length ? "comment" : isWanted(observation) ? undefined : "paths";
      return { ...observation, severity: level === undefined || level === "off" ? byDefault : level, by };
    };
    const rated = observationsOf(
      rule,
      withHistory(rule.traits?.checksPlugins ? withUsersOfPlugins(context) : context, session, rule),
      policy,
    )
      .filter((observation) => isFounded(tree, unchecked, rule, observation))
      .map(rate);
    for (const group of groupBy(rated, (observation) => foldingKey(tree, observation)).values()) {
      const shown = group.filter(({ by }) => !by);
      const finding = fold(tree, context, rule, shown.length ? (shown as Group<Rated>) : group);
      if (shown.length) judged.findings.push(finding);
      else judged.hidden.push({ finding, by: group[0].by as HiddenBy });
    }
  }
  judged.findings.sort(byHarm(session.traitsOf));
  return judged;
}
