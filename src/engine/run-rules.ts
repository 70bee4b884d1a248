import { RULES } from "../../rules/index.ts";
import { cached, compareText } from "../base/collections.ts";
import type { Policy } from "../config/policy.ts";
import type { FileTree } from "../files/file-tree.ts";
import { type DetailedFinding, SEVERITIES, type Severity } from "../findings/finding.ts";
import type { Observation, Rule, RuleContext } from "../findings/rule.ts";
import { bySeverity, foldReports, type RatedReport } from "./fold.ts";
import { restsOnGarbage } from "./garbage.ts";
import { isSuppressed } from "./suppressions.ts";
import { isUnknown } from "./unchecked.ts";

/** The rules that are still right about a file which we gave up on. */
const HOLD_UNPARSED = new Set(["unchecked-file", "secret-in-prompt", "truncated-file"]);

/** Where overrides change a rule's options, it runs once for each set of them, and each path keeps its own run's reports. */
function reportsOf(rule: Rule, context: RuleContext, policy: Policy): Observation[] {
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

function defaultSeverity(rule: Rule, { maxSeverity = "error" }: Observation): Severity {
  return SEVERITIES.indexOf(maxSeverity) > SEVERITIES.indexOf(rule.severity) ? maxSeverity : rule.severity;
}

/** All findings that the config and `isWanted` let through, worst first. */
export function runRules(
  tree: FileTree,
  context: RuleContext,
  policy: Policy,
  isWanted: (report: Observation) => boolean,
  rules: readonly Rule[] = RULES,
): DetailedFinding[] {
  const unchecked = context.gaps();
  const findings = rules.flatMap((rule) => {
    const rated = reportsOf(rule, context, policy).flatMap((report): RatedReport[] => {
      const severity = policy.choice(rule, report.at.path).level ?? defaultSeverity(rule, report);
      return severity === "off" ||
        policy.isIgnored(report.at.path) ||
        !isWanted(report) ||
        restsOnGarbage(tree, rule, report) ||
        (!HOLD_UNPARSED.has(rule.id) && isUnknown(tree, report.at.path, unchecked)) ||
        isSuppressed(tree, rule.id, report.at)
        ? []
        : [{ ...report, severity }];
    });
    return foldReports(tree, rule, rated).sort(
      (a, b) => b.amount - a.amount || compareText(a.path, b.path) || a.line - b.line,
    );
  });
  return findings.sort(bySeverity);
}
