import { groupBy, maxBy, unique } from "../base/collections.ts";
import { count, list, number } from "../base/words.ts";
import type { Finding, Severity } from "../findings/finding.ts";
import type { LintResult } from "../findings/result.ts";

const LOSS_RULES = ["truncated-file", "skipped-file"];

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** "2 errors, 1 warning", or "No problems". */
export function tally(findings: readonly Finding[]): string {
  const [errors, warnings, infos] = [
    countOf(findings, "error"),
    countOf(findings, "warning"),
    countOf(findings, "info"),
  ];
  const parts = [
    errors && count(errors, "error"),
    warnings && count(warnings, "warning"),
    infos && `${number(infos)} info`,
  ];
  return errors + warnings > 0
    ? parts.filter(Boolean).join(", ")
    : infos
      ? `No errors or warnings, ${parts[2]}`
      : "No problems";
}

/** What a reader of the last screen needs when several files lose text: how widely, and where to begin. */
export function lossVerdict({ findings, prompts }: LintResult): string | undefined {
  const losses = findings.filter(({ rule }) => LOSS_RULES.includes(rule));
  const files = unique(losses.map(({ path }) => path));
  const blamed = maxBy([...groupBy(losses, ({ cause, path }) => cause ?? path)], ([, group]) => group.length);
  if (files.length < 2 || !blamed) return undefined;
  const affected = prompts.filter(({ agent }) => losses.some(({ agents }) => agents.includes(agent)));
  const all = unique(affected.map(({ cwd }) => cwd)).length;
  const hit = unique(losses.flatMap(({ startFolders }) => startFolders)).length;
  const where = all > 1 ? `, in ${number(hit)} of ${count(all, "start folder")}` : "";
  const [path, group] = blamed;
  const starved = unique(group.map((finding) => finding.path)).length;
  const share = starved === files.length ? "all" : number(starved);
  const first = starved > 1 ? ` Start with ${path}, which is behind ${share} of them.` : "";
  return `Text from ${count(files.length, "file")} never reaches ${list(unique(affected.map(({ agentName }) => agentName)))}${where}.${first}`;
}
