import { groupBy, maxBy } from "../base/collections.ts";
import { count, dollars, list, number } from "../base/words.ts";
import type { Linted, PromptSummary } from "../findings/result.ts";
import { titleOf } from "./text-summary.ts";

const MOST_SOURCES = 3;

export function growthOf({ tokens }: PromptSummary): number {
  return tokens.total - (tokens.previousTotal ?? tokens.total);
}

/** "+1,200", "-35", "0". */
export function signed(value: number): string {
  return value > 0 ? `+${number(value)}` : number(value);
}

/** For each agent that a change moves: its prompt at the root, and the start folder that moves most if that moves more. */
export function movedPrompts({ prompts }: Linted): PromptSummary[] {
  return [...groupBy(prompts, titleOf).values()].flatMap((group) => {
    const most = maxBy(group, (prompt) => Math.abs(growthOf(prompt)));
    return [...new Set([group[0], most])].filter((prompt) => prompt.changes?.length);
  });
}

/** "AGENTS.md +300 and built-in parts -20". `show` makes a path safe for the format. */
export function describeChanges({ changes = [] }: PromptSummary, show = (path: string) => path): string {
  return list(
    changes.map(({ path, tokens }) => `${path ? show(path) : "built-in parts"} ${signed(tokens)}`),
    MOST_SOURCES,
  );
}

/** The change in what a thousand requests cost, as "+$1.20 cached, +$15.00 cold"; empty with no price. */
export function describeCostChange({ cost, previousCost }: PromptSummary): string {
  if (!cost || !previousCost) return "";
  const change = (key: "cached" | "cold"): string => {
    const difference = 1000 * (cost[key] - previousCost[key]);
    return `${difference < 0 ? "-" : "+"}${dollars(Math.abs(difference))} ${key}`;
  };
  return `${change("cached")}, ${change("cold")}`;
}

/** A sentence for a change that edits our own config or baseline, or adds a disabling comment. */
export function changedChecksNotice({ base }: Linted, show = (path: string) => path): string | undefined {
  if (!base?.changedChecks.length) return undefined;
  const edits = `This change edits ${list(base.changedChecks.map(show))}, and is judged by its own version.`;
  return `${edits} ${base.hiddenErrors ? `That hides ${count(base.hiddenErrors, "error")}.` : "Check that it loosens nothing."}`;
}
