import { groupBy, maxBy, unique } from "../base/collections.ts";
import { count, dollars, list, number, priceBasis } from "../base/words.ts";
import type { Linted, PromptSummary } from "../findings/result.ts";
import { requestsPerMonth } from "../prompt/workload.ts";
import { saidOnce } from "./caveats.ts";
import { describeChanges, describeCostChange, growthOf, movedPrompts, signed } from "./changes.ts";
import { code, folded, place, table, text } from "./markdown-syntax.ts";
import { formatPluginsMarkdown } from "./plugin-tables.ts";
import { titleOf } from "./text-summary.ts";

const COST_HEAD = "A month";

function nameOf(prompt: PromptSummary): string {
  return `${text(titleOf(prompt))}${prompt.cwd === "." ? "" : ` in ${code(prompt.cwd)}`}`;
}

function costBasis({ agentName, cost, model }: PromptSummary): string {
  if (cost) return `Cost for ${agentName}: ${priceBasis(cost.model, cost.priceDate)}.`;
  return `No price is known for ${model ? `${model.value} (${agentName})` : `the model of ${agentName}`}.`;
}

/** A table whose last column is the cost, left out where no agent has a price; then the basis of each price. */
function costedTable({ workload }: Linted, prompts: readonly PromptSummary[], rows: string[][]): string[] {
  const isPriced = prompts.some(({ cost }) => cost);
  const month = `A month is the input of ${count(requestsPerMonth(workload), "request")}, and of what runs unattended.`;
  const bases = [...(isPriced ? [month] : []), ...unique(prompts.map(costBasis))];
  return [table(isPriced ? rows : rows.map((row) => row.slice(0, -1)), [1, 2]), `<sub>${text(bases.join(" "))}</sub>`];
}

function describeMonth(prompt: PromptSummary): string {
  const [{ total }, change] = [prompt.dollars, describeCostChange(prompt)];
  if (total === null) return "unknown";
  return change ? `**${change}**, now ${dollars(total)}` : dollars(total);
}

function formatChanges(result: Linted, most: number, fileUrl?: string): string[] {
  const moved = movedPrompts(result);
  if (moved.length === 0) return ["No base prompt changes in size or in cost."];
  const shown = moved.slice(0, most);
  const rows = shown.map((prompt) => [
    nameOf(prompt),
    `**${signed(growthOf(prompt))}**`,
    number(prompt.tokens.total),
    describeChanges(prompt, (path) => place(fileUrl, path), code),
    describeMonth(prompt),
  ]);
  const still = unique(result.prompts.map(titleOf)).filter((title) => !moved.map(titleOf).includes(title));
  return [
    ...costedTable(result, shown, [["Agent", "Change", "Tokens now", "From", COST_HEAD], ...rows]),
    ...(still.length ? [`No change for ${text(list(still, most))}.`] : []),
  ];
}

function formatTotals(result: Linted, most: number): string[] {
  const shown = [...groupBy(result.prompts, titleOf).values()]
    .flatMap((group) => unique([group[0], maxBy(group, ({ tokens }) => tokens.total)]))
    .slice(0, most);
  const rows = shown.map((prompt) => {
    const { total, project } = prompt.tokens;
    return [nameOf(prompt), number(total), number(project), describeMonth(prompt)];
  });
  return costedTable(result, shown, [["Agent", "Tokens", "From this project", COST_HEAD], ...rows]);
}

function formatManifests({ manifests }: Linted, most: number, fileUrl?: string): string {
  const rows = manifests
    .slice(0, most)
    .map(({ path, tools, tokens, notCounted }) => [
      place(fileUrl, path),
      tools === null ? "unknown" : number(tools),
      tokens === null ? "unknown" : `${notCounted.length ? "at least " : ""}${number(tokens)}`,
    ]);
  return table([["MCP manifest", "Tools", "Tokens"], ...rows], [1, 2]);
}

/** Each agent's change since the base, or else its size, in at most `most` rows. */
export function formatSizes(result: Linted, most: number, fileUrl?: string): string[] {
  const { base, prompts, plugins, manifests } = result;
  if (most === 0) return [];
  if (prompts.length + plugins.length + manifests.length === 0)
    return ["No agent's files and no MCP manifest were found."];
  if (base && prompts.length) return [...formatChanges(result, most, fileUrl), ...formatPluginsMarkdown(plugins, most)];
  return [
    ...(prompts.length ? formatTotals(result, most) : []),
    ...formatPluginsMarkdown(plugins, most),
    ...(manifests.length ? [formatManifests(result, most, fileUrl)] : []),
  ];
}

/** What we could not know, folded. */
export function formatCaveats({ prompts }: Linted): string[] {
  const items = [
    ...saidOnce(prompts, "assumed").map((item) => `- Assumed: ${text(item)}`),
    ...saidOnce(prompts, "notCounted").map((item) => `- Not counted: ${text(item)}`),
  ];
  return items.length ? [folded("What is assumed or not counted", items.join("\n"))] : [];
}
