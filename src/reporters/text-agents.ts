import { type Group, groupBy, maxBy, unique } from "../base/collections.ts";
import { count, dollars, number } from "../base/words.ts";
import type { Linted, PromptSummary } from "../findings/result.ts";
import { requestsPerMonth } from "../prompt/workload.ts";
import { assumptionsOf, saidOnce } from "./caveats.ts";
import {
  changedTools,
  describeChanges,
  describeCostChange,
  describeToolChanges,
  growthOf,
  movedPrompts,
} from "./changes.ts";
import { colorsOf, printable, type Terminal, table } from "./terminal.ts";
import { describeThinking, formatSummary, titleOf } from "./text-summary.ts";

const MOST_CHANGES = 6;

function changeRows(result: Linted, namesAgents: boolean): string[][] {
  const { base } = result;
  if (!base) return [];
  const moved = movedPrompts(result).sort((a, b) => (namesAgents ? Math.abs(growthOf(b)) - Math.abs(growthOf(a)) : 0));
  const rows = moved.slice(0, MOST_CHANGES).map((prompt) => {
    const where = `${namesAgents ? ` for ${titleOf(prompt)}` : ""}${prompt.cwd === "." ? "" : ` in ${prompt.cwd}`}`;
    const growth = growthOf(prompt);
    const money = describeCostChange(prompt);
    const tokens = `${growth > 0 ? "+" : growth < 0 ? "-" : ""}${count(Math.abs(growth), "token")}`;
    const tools = describeToolChanges(changedTools(prompt));
    return `${tokens}${money && ` and ${money} a month`}${where}: ${describeChanges(prompt)}${tools && `. MCP tools: ${printable(tools)}`}`;
  });
  if (moved.length > MOST_CHANGES) rows.push(`and ${count(moved.length - MOST_CHANGES, "smaller change")}`);
  const since = `Since ${printable(base.ref === base.commit ? base.ref.slice(0, 7) : base.ref)}`;
  return (rows.length ? rows : ["no change"]).map((text, index) => [index ? "" : since, text]);
}

function sizeOf({ tokens, dollars: { total } }: PromptSummary): string {
  return `${count(tokens.total, "token")}${total ? ` and ${dollars(total)} a month` : ""}`;
}

function monthRows({ dollars: { total, unattended } }: PromptSummary, { workload }: Linted): string[][] {
  if (!total) return [];
  const rest = unattended ? `, with ${dollars(unattended)} for what runs unattended` : "";
  return [
    [
      "A month",
      `${dollars(total)} at least, for ${count(requestsPerMonth(workload), "request")}${rest}; see "agent-budget cost"`,
    ],
  ];
}

function formatOneAgent(result: Linted, prompts: Group<PromptSummary>, terminal: Terminal): string[] {
  const [first] = prompts;
  const largest = maxBy(prompts, ({ tokens }) => tokens.total);
  const most = largest === first ? "" : `; the largest is ${largest.cwd}, with ${sizeOf(largest)}`;
  const folders = prompts.length > 1 ? [["Started in", `${number(prompts.length)} folders${most}`]] : [];
  const assumed = unique(prompts.flatMap((prompt) => prompt.assumed));
  return formatSummary({ ...first, assumed }, terminal, [
    ...monthRows(first, result),
    ...changeRows(result, false),
    ...folders,
  ]);
}

function briefThinking(thinking: Parameters<typeof describeThinking>[0]): string {
  if (thinking.mode === "adaptive") return ["adaptive", thinking.effort].filter(Boolean).join(", ");
  return describeThinking(thinking);
}

function figuresOf({ tokens, model, thinking, dollars: { total } }: PromptSummary): string[] {
  // The provider would push the row past 80 columns.
  const settings = [model?.value.replace(/^.*\//, ""), thinking && briefThinking(thinking.value)]
    .filter(Boolean)
    .join("; ");
  return [
    number(tokens.total),
    number(tokens.project + tokens.user),
    total === null ? "?" : dollars(total),
    printable(settings),
  ];
}

/** Profiles stand under their agent's name, which leaves each room for its model in 80 columns. */
function rowsOf(prompts: Group<PromptSummary>, terminal: Terminal): string[][] {
  const [first] = prompts;
  const title = colorsOf(terminal).bold(printable(titleOf({ ...first, profile: null })));
  const profiles = [...groupBy(prompts, ({ profile }) => profile).values()];
  if (profiles.length === 1) return [[title, ...figuresOf(first)]];
  return [[title, ""], ...profiles.map(([own]) => [`  ${printable(own.profile ?? "")}`, ...figuresOf(own)])];
}

function describeFolders(prompts: Group<PromptSummary>): string[] {
  const [{ agentName, tokens }] = prompts;
  const folders = unique(prompts.map(({ cwd }) => cwd)).length;
  const largest = maxBy(prompts, (prompt) => prompt.tokens.total);
  const price = largest.dollars.total ? ` and ${dollars(largest.dollars.total)}` : "";
  const most = largest.tokens.total > tokens.total ? ` (up to ${count(largest.tokens.total, "token")}${price})` : "";
  return folders > 1 ? [`${number(folders)} folders for ${agentName}${most}`] : [];
}

function formatTable(result: Linted, terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  const agents = [...groupBy(result.prompts, ({ agent }) => agent).values()];
  const header = ["Base prompt of", "Tokens", "Yours", "A month", "Model and thinking"].map(dim);
  const notes = [
    ...changeRows(result, true),
    ["Started in", agents.flatMap(describeFolders).join("; ")],
    ["Assumed", assumptionsOf(result).join("; ")],
    ["Not counted", saidOnce(result.prompts, "notCounted").join("; ")],
  ];
  const { columns } = terminal;
  return [
    ...table([header, ...agents.flatMap((prompts) => rowsOf(prompts, terminal))], {
      columns,
      indent: "",
      right: [1, 2, 3],
    }),
    ...table(
      notes.filter(([, text]) => text).map(([label = "", text = ""]) => [dim(label), printable(text)]),
      { columns, indent: "" },
    ),
  ];
}

/** One agent gets a few lines. Several agents or profiles get a row each, with the sizes in tokens. */
export function formatAgents(result: Linted, terminal: Terminal): string[] {
  const agents = [...groupBy(result.prompts, titleOf).values()];
  const [only] = agents;
  if (!only) return [];
  return agents.length === 1 ? formatOneAgent(result, only, terminal) : formatTable(result, terminal);
}
