import { hasLine } from "../prompt/lines.ts";
import type { Finding } from "./finding.ts";
import type { Traits } from "./rule.ts";

/** Under `--strict`, each finding that loses text is an error. */
export function strictly(finding: Finding): Finding {
  return finding.loss ? { ...finding, severity: "error" } : finding;
}

/** A limit takes certain lines. Any other loss that is an error is one of the whole file. */
function explains(error: Finding, { path, loss }: Finding): boolean {
  if (error.loss?.budget === "listing") return loss?.budget === "listing";
  if (error.path !== path || !error.loss) return false;
  const { budget, lines } = error.loss;
  return !budget || (loss?.lines ?? []).flat().every((line) => hasLine(lines, line));
}

/** Leaves out the findings that yield to other errors on their lines, and advice about a loss that is an error already. */
export function withoutYielding(findings: readonly Finding[], traitsOf: (rule: string) => Traits): Finding[] {
  const yields = ({ rule }: Finding): boolean => traitsOf(rule).yieldsToErrors ?? false;
  const errors = findings.filter((finding) => finding.severity === "error" && !yields(finding));
  const isExplained = (finding: Finding): boolean =>
    finding.agents.every((agent) => errors.some((error) => error.agents.includes(agent) && explains(error, finding)));
  const kept = findings.filter((finding) => !yields(finding) || !isExplained(finding));
  const lost = new Set(kept.filter(yields).flatMap(({ path, agents }) => agents.map((agent) => `${agent} ${path}`)));
  const isRepeat = (finding: Finding): boolean =>
    finding.severity === "info" &&
    !yields(finding) &&
    finding.loss !== undefined &&
    finding.agents.length > 0 &&
    finding.agents.every((agent) => lost.has(`${agent} ${finding.path}`));
  return kept.filter((finding) => !isRepeat(finding));
}
