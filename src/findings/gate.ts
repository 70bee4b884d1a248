import type { LineRange } from "../files/text-file.ts";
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

/** Whether a milder finding is about text that another has as lost. Advice about the file is, wherever it points. */
function repeats({ path, severity, loss }: Finding, other: Finding): boolean {
  if (!loss || severity === "error" || path !== other.path) return false;
  const overlaps = ([first, last]: LineRange): boolean => loss.lines.some(([from, to]) => from <= last && first <= to);
  return severity === "info" || (other.loss?.lines.some(overlaps) ?? false);
}

/** One loss is one finding: a finding yields to another error on its lines, and else speaks for the milder ones there. */
export function withoutYielding(findings: readonly Finding[], traitsOf: (rule: string) => Traits): Finding[] {
  const yields = ({ rule }: Finding): boolean => traitsOf(rule).yieldsToErrors ?? false;
  const isCovered = (finding: Finding, others: Finding[], covers: (other: Finding) => boolean): boolean =>
    finding.agents.length > 0 &&
    finding.agents.every((agent) => others.some((other) => other.agents.includes(agent) && covers(other)));
  const errors = findings.filter((finding) => finding.severity === "error" && !yields(finding));
  const speakers = findings.filter(
    (finding) => yields(finding) && !isCovered(finding, errors, (error) => explains(error, finding)),
  );
  const silenced = findings.filter(
    (finding) => !yields(finding) && isCovered(finding, speakers, (speaker) => repeats(finding, speaker)),
  );
  return findings.flatMap((finding) => {
    if (!yields(finding)) return silenced.includes(finding) ? [] : finding;
    if (!speakers.includes(finding)) return [];
    // The warning knows the cause, so its ways out replace the first, which is a general one.
    const warning = silenced.find(
      (other) => other.severity === "warning" && `${other.agents}` === `${finding.agents}` && repeats(other, finding),
    );
    return warning ? { ...finding, remedies: [...warning.remedies, ...finding.remedies.slice(1)] } : finding;
  });
}
