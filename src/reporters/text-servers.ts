import { sum } from "../base/collections.ts";
import { briefPercent, count, list, number, quote, shellWord } from "../base/words.ts";
import type { ServerCost, ServerDetail } from "../findings/server-result.ts";
import type { HeavyPart } from "../manifests/heavy-parts.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";

const FEW_TOOLS = 5;
const MOST_HEAVY_PARTS = 10;

const DELIVERIES: Record<ServerCost["delivery"], string> = {
  eager: "sent at once",
  names: "deferred, with their names sent",
  none: "deferred",
  withheld: "not offered to the model",
};

function describeDelivery({ delivery, toolsNamed, assumed }: ServerCost, tools: number): string {
  const isFiltered = (delivery === "eager" || delivery === "names") && toolsNamed < tools;
  const share = isFiltered ? ` (${number(toolsNamed)} of ${number(tools)})` : "";
  return `${DELIVERIES[delivery]}${share}${assumed.length ? `; we assume ${list(assumed)}` : ""}`;
}

/** What a server of so many tools adds to a request in each agent, dearest first. */
export function formatServerCosts(costs: readonly ServerCost[], tools: number, terminal: Terminal): string[] {
  if (costs.length === 0) return [];
  const rows = costs
    .toSorted((a, b) => b.tokens - a.tokens)
    .map((cost) => [
      printable(cost.profile ? `${cost.agentName} (${cost.profile})` : cost.agentName),
      number(cost.tokens),
      describeDelivery(cost, tools),
    ]);
  const title = costs.some(({ path }) => path) ? "In each request of" : "With the defaults of";
  const header = [title, "Tokens", "The tools are"].map(colorsOf(terminal).dim);
  return table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1] });
}

function formatTitle({ name, path, tools, tokens, notCounted }: ServerDetail, terminal: Terminal): string[] {
  const title = colorsOf(terminal).bold(printable(path ?? `MCP server ${name}`));
  const size = `${count(tools.length, "tool")}, ${notCounted.length ? "at least " : ""}${count(tokens, "token")}`;
  return wrap(`${title}: ${size} when sent in full`, terminal.columns, "  ", "");
}

function formatTools({ tools, tokens, instructionTokens }: ServerDetail, most: number, terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  const rowOf = (label: string, some: typeof tools): string[] => {
    const total = sum(some, (tool) => tool.tokens);
    const parts = [sum(some, (tool) => tool.descriptionTokens), sum(some, (tool) => tool.schemaTokens)];
    return [label, ...[total, ...parts].map(number), shareOf(total), ""];
  };
  // A list takes a little less than its tools do one by one, since their punctuation runs together.
  const whole = Math.max(tokens, sum(tools, (tool) => tool.tokens) + instructionTokens);
  const shareOf = (part: number): string => briefPercent(part, whole);
  const shown = tools.length > most + 1 ? tools.slice(0, most) : tools;
  const rest = tools.slice(shown.length);
  const rows = shown.map((tool) => rowOf(printable(tool.name), [tool]));
  if (rest.length) rows.push(rowOf(dim(`and ${number(rest.length)} smaller ones`), rest));
  if (instructionTokens)
    rows.push([dim("the server's instructions"), number(instructionTokens), "", "", shareOf(instructionTokens), ""]);
  const header = [...["Tool", "Tokens", "Description", "Schema", "Share"].map(dim), ""];
  return rows.length ? table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1, 2, 3, 4] }) : [];
}

function describeHeavyPart({ kind, name, tools, copies, values = 0 }: HeavyPart): string {
  const where = tools.length > 2 ? count(tools.length, "tool") : list(tools);
  if (kind === "repeated") return `The definition of ${quote(name)} is repeated in ${where}.`;
  return `${quote(name)} is an enum of ${count(values, "value")}${copies > 1 ? `, written ${number(copies)} times` : ""} in ${where}.`;
}

function formatHeavyParts({ heavy }: ServerDetail, terminal: Terminal): string[] {
  const { dim } = colorsOf(terminal);
  const rows = heavy
    .slice(0, MOST_HEAVY_PARTS)
    .map((part) => [number(part.tokens), printable(describeHeavyPart(part))]);
  const rest = heavy.length - rows.length;
  if (rest) rows.push(["", dim(`and ${number(rest)} more, which --format json lists`)]);
  const header = ["Tokens", "What is heavy"].map(dim);
  return rows.length ? table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [0] }) : [];
}

/** All that we know of one server, as paragraphs. */
export function formatServer(server: ServerDetail, terminal: Terminal): string[][] {
  const { agents, tools, notCounted } = server;
  return [
    formatTitle(server, terminal),
    formatServerCosts(agents, tools.length, terminal),
    formatTools(server, tools.length, terminal),
    formatHeavyParts(server, terminal),
    notCounted.length ? wrap(`Not counted: ${list(notCounted)}.`, terminal.columns, "  ") : [],
  ];
}

/** A server's largest tools, and how to see the rest. */
export function formatServerBriefly(server: ServerDetail, terminal: Terminal): string[] {
  const more = printable(`For more, run: agent-budget report --server ${shellWord(server.name ?? "")}`);
  return [
    ...formatTitle(server, terminal),
    ...formatTools(server, FEW_TOOLS, terminal),
    ...wrap(more, terminal.columns, "  ").map(colorsOf(terminal).dim),
  ];
}
