import { groupBy, maxBy, unique } from "../base/collections.ts";
import { count, list, number } from "../base/words.ts";
import { type Finding, isCut, type Severity } from "../findings/finding.ts";
import type { Linted } from "../findings/result.ts";
import { startFoldersOf } from "./wording.ts";

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** "2 errors, 1 warning", or "No problems"; and what a base or a baseline left out. */
export function tally({ findings, base, baselined }: Linted): string {
  const [errors, warnings, infos] = [
    countOf(findings, "error"),
    countOf(findings, "warning"),
    countOf(findings, "info"),
  ];
  const problems = [errors && count(errors, "error"), warnings && count(warnings, "warning")]
    .filter(Boolean)
    .join(", ");
  const none = infos ? "No errors or warnings" : "No problems";
  const known = baselined ? `; the baseline holds ${count(baselined, "known finding")}` : "";
  const scope = base ? " (counting what is new or worse)" : "";
  return `${problems || none}${infos ? `, ${number(infos)} info` : ""}${scope}${known}`;
}

/** What a reader of the last screen needs when several files lose text: how widely, and where to begin. */
export function lossVerdict({ findings, prompts, base }: Linted): string | undefined {
  const losses = findings.filter(isCut);
  const files = unique(losses.map(({ path }) => path));
  const blamed = maxBy([...groupBy(losses, ({ cause, path }) => cause?.path ?? path)], ([, group]) => group.length);
  if (files.length < 2 || !blamed) return undefined;
  const affected = prompts.filter(({ agent }) => losses.some(({ agents }) => agents.includes(agent)));
  const all = unique(affected.map(({ cwd }) => cwd)).length;
  const hit = unique(losses.flatMap(startFoldersOf)).length;
  const where = all > 1 ? `, in ${number(hit)} of ${count(all, "start folder")}` : "";
  const [path, group] = blamed;
  const starved = unique(group.map((finding) => finding.path)).length;
  const share = starved === files.length ? "all" : number(starved);
  const first = starved > 1 ? ` Start with ${path}, which is behind ${share} of them.` : "";
  const agents = list(unique(affected.map(({ agentName }) => agentName)));
  const what = base
    ? `With this change, more text from ${count(files.length, "file")}`
    : `Text from ${count(files.length, "file")}`;
  return `${what} never reaches ${agents}${where}.${first}`;
}
