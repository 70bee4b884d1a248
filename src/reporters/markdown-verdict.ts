import { maxBy, unique } from "../base/collections.ts";
import { count, dollars } from "../base/words.ts";
import type { Linted } from "../findings/result.ts";
import { changedChecksNotice, costChangeOf, growthOf } from "./changes.ts";
import { MARKS } from "./markdown-findings.ts";
import { countOf, tally } from "./verdict.ts";

/** The largest rise, or else the largest fall. Agents are not summed, since a request goes to only one. */
function largest(values: readonly number[], show: (value: number) => string): string[] {
  const value = maxBy(values, (each) => (each > 0 ? each : Number.NEGATIVE_INFINITY));
  const most = value && value > 0 ? value : maxBy(values, Math.abs);
  if (most === undefined) return [];
  return [`${unique(values).length > 1 ? "up to " : ""}${show(most)}`];
}

function figuresOf({ base, prompts, plugins, manifests }: Linted): string[] {
  const others = [...plugins.flatMap(({ agents }) => agents), ...manifests];
  const othersGrowth = others.flatMap(({ tokens, previousTokens }) =>
    tokens === null || previousTokens === undefined ? [] : tokens - previousTokens,
  );
  const tokens = base ? [...prompts.map(growthOf), ...othersGrowth] : prompts.map((prompt) => prompt.tokens.total);
  const money = prompts.flatMap((prompt) => (base ? costChangeOf(prompt) : prompt.dollars.total) ?? []);
  if (base && tokens.length && [...tokens, ...money].every((value) => value === 0))
    return [`no change in tokens${money.length ? " or cost" : ""}`];
  const sign = (value: number): string => (value < 0 ? "-" : base && value > 0 ? "+" : "");
  // The bill of the repository's own agents says nothing of what a plugin's or a server's users pay.
  const isOthersAlone = othersGrowth.some(Boolean) && !money.some(Boolean);
  return [
    ...largest(tokens, (value) => `${sign(value)}${count(Math.abs(value), "token")} a request`),
    ...largest(isOthersAlone ? [] : money, (value) => `${sign(value)}${dollars(Math.abs(value))} a month`),
  ];
}

/** The report's first line: the verdict, then tokens and dollars a month. With a base, those are the change. */
export function formatVerdict(result: Linted): string {
  const { findings } = result;
  const needsLook = countOf(findings, "warning") || changedChecksNotice(result);
  const mark = countOf(findings, "error") ? MARKS.error : needsLook ? MARKS.warning : "✅";
  return `### ${mark} agent-budget: ${[tally({ ...result, base: undefined }), ...figuresOf(result)].join(" · ")}`;
}
