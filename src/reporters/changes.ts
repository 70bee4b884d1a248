import { groupBy, maxBy } from "../base/collections.ts";
import { count, dollars, list, number } from "../base/words.ts";
import type { Linted, PromptSummary } from "../findings/result.ts";
import { cents } from "../prompt/month.ts";
import { byLargestChange, type ToolChange } from "../prompt/tool-changes.ts";
import { titleOf } from "./text-summary.ts";

const MOST_SOURCES = 3;
const MOST_TOOLS = 5;

export function growthOf({ tokens }: PromptSummary): number {
  return tokens.total - (tokens.previousTotal ?? tokens.total);
}

/** "+1,200", "-35", "0". */
export function signed(value: number): string {
  return value > 0 ? `+${number(value)}` : number(value);
}

/** In dollars a month. Undefined where a price is missing on either side. */
export function costChangeOf({ dollars: { total }, previousDollars }: PromptSummary): number | undefined {
  const previous = previousDollars?.total ?? null;
  return total === null || previous === null ? undefined : cents(total - previous);
}

const hasNewModel = ({ model, previousModel }: PromptSummary): boolean =>
  previousModel !== undefined && previousModel !== (model?.value ?? null);

/** For each agent that a change moves: its prompt at the root, and the start folder that moves most if that moves more. */
export function movedPrompts({ prompts }: Linted): PromptSummary[] {
  return [...groupBy(prompts, titleOf).values()].flatMap((group) => {
    const most = maxBy(group, (prompt) => Math.abs(growthOf(prompt)));
    return [...new Set([group[0], most])].filter(
      (prompt) => prompt.changes?.length || costChangeOf(prompt) || hasNewModel(prompt),
    );
  });
}

/** What moves the bill besides the size. */
function otherCauses(prompt: PromptSummary, show: (name: string) => string): string[] {
  const { model, previousModel, dollars: now, previousDollars: then, changes = [] } = prompt;
  if (hasNewModel(prompt))
    return [`the model ${show(model?.value ?? "unknown")} in place of ${show(previousModel ?? "unknown")}`];
  if (changes.length > 0) return [];
  return [now.interactive === then?.interactive ? "what runs unattended" : "the cache or the price"];
}

/** "AGENTS.md +300 and built-in parts -20". `show` makes a path safe for the format, and `showName` a model's id. */
export function describeChanges(prompt: PromptSummary, show = (path: string) => path, showName = show): string {
  const sizes = (prompt.changes ?? []).map(
    ({ path, tokens }) => `${path ? show(path) : "built-in parts"} ${signed(tokens)}`,
  );
  return list([...otherCauses(prompt, showName), ...sizes], MOST_SOURCES);
}

/** "search added (+120) and fetch grown (+35)". Tools of several servers are written "github/search". */
export function describeToolChanges(tools: readonly ToolChange[], show = (name: string) => name): string {
  const hasOneServer = tools.every(({ server }) => server === tools[0]?.server);
  const parts = tools.map(
    ({ server, name, change, tokens }) =>
      `${show(hasOneServer ? name : `${server}/${name}`)} ${change} (${signed(tokens)})`,
  );
  return list(parts, MOST_TOOLS);
}

/** The MCP tools that a change adds to a prompt, removes from it or resizes. */
export function changedTools({ changes = [] }: PromptSummary): ToolChange[] {
  return changes.flatMap(({ tools = [] }) => tools).sort(byLargestChange);
}

/** "+$1.20"; empty where the bill stays the same or is not known. */
export function describeCostChange(prompt: PromptSummary): string {
  const change = costChangeOf(prompt);
  return change ? `${change < 0 ? "-" : "+"}${dollars(Math.abs(change))}` : "";
}

/** A sentence for a change that edits our own config or baseline, or adds a disabling comment. */
export function changedChecksNotice({ base }: Linted, show = (path: string) => path): string | undefined {
  if (!base?.changedChecks.length) return undefined;
  const edits = `This change edits ${list(base.changedChecks.map(show))}, and is judged by its own version.`;
  return `${edits} ${base.hiddenErrors ? `That hides ${count(base.hiddenErrors, "error")}.` : "Check that it loosens nothing."}`;
}
