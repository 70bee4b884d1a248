import { sum } from "../base/collections.ts";
import { count, list, number, percent } from "../base/words.ts";
import { GROUPINGS, type Grouping, type UsageResult } from "../findings/usage-result.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { formatAdvice } from "./usage-advice.ts";
import { formatBase, formatBreaks, formatUnused } from "./usage-causes.ts";
import { usageNotes } from "./usage-notes.ts";
import { formatGroups } from "./usage-tables.ts";
import { agentName, amount, dollarsOf, homePath, money, promptTokens } from "./usage-words.ts";

const MOST_NAMED = 3;

function headline({
  totals: { requests, dollars },
  period: { first, last },
  unpricedModels,
  breakdowns,
}: UsageResult): string {
  const when = first === null ? "" : first === last ? ` on ${first}` : `, from ${first} to ${last}`;
  const spent = dollars === null ? "" : `${unpricedModels.length ? "At least " : ""}${money(dollars)} for `;
  const undated = breakdowns.day.find(({ key }) => key === null)?.requests;
  const rest = when && undated ? ` (${number(undated)} with no date)` : "";
  return `${spent}${count(requests, "request")}${when}${rest}`;
}

function describeBase({ basePrompt: base, totals }: UsageResult): string {
  if (base.requests === 0) return "";
  const share =
    base.dollars && totals.dollars
      ? `${money(base.dollars)}, ${percent(base.dollars, totals.dollars)} of the cost and `
      : "";
  const others = totals.requests - base.requests;
  const rest = others ? `; not known for ${count(others, "request")}` : "";
  return `${share}${percent(base.tokens, promptTokens(totals))} of the input, for the instructions and tools that start each request${rest}`;
}

function describeBreaks({ breaks, breakdowns }: UsageResult): string {
  // Raw responses cannot show a break.
  if (breaks.length === 0) return breakdowns.agent.every(({ key }) => key === "api") ? "" : "none";
  const [dollars, tokens] = [dollarsOf(breaks), sum(breaks, (each) => each.tokens)];
  return `${dollars === null ? `${amount(tokens)} tokens` : `${money(dollars)} extra`}, in ${count(breaks.length, "request")} that paid in full for text already sent`;
}

function describeUnpriced({ unpricedModels, breakdowns }: UsageResult): string {
  const requests = count(
    sum(breakdowns.model, (group) => group.unpricedRequests),
    "request",
  );
  const advice = `Add ${unpricedModels.length > 1 ? "them" : "it"} to "prices" in agent-budget.config.json.`;
  return unpricedModels.length
    ? `${list(unpricedModels, MOST_NAMED)}, so the cost leaves out ${requests}. ${advice}`
    : "";
}

function formatSummary(result: UsageResult, terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const { totals, breakdowns, ownPriceModels } = result;
  const input = promptTokens(totals);
  const agents = breakdowns.agent.map(({ key, dollars }, _, { length }) =>
    length > 1 && dollars !== null ? `${agentName(result, key)} ${money(dollars)}` : agentName(result, key),
  );
  const own = ownPriceModels.length ? `, and yours for ${list(ownPriceModels, MOST_NAMED)}` : "";
  const rows = [
    [agents.length > 1 ? "Agents" : "Agent", agents.join(", ")],
    [
      "Tokens",
      `${amount(input)} in, ${percent(totals.cacheRead, input)} of them from the cache; ${amount(totals.output)} out`,
    ],
    ["Base prompt", describeBase(result)],
    ["Cache breaks", describeBreaks(result)],
    ["Prices", totals.dollars === null ? "" : `list prices${own}; a subscription pays in quota instead`],
    ["No price", describeUnpriced(result)],
  ].flatMap(([label = "", text]) => (text ? [[dim(label), printable(text)]] : []));
  return [
    ...wrap(bold(headline(result)), terminal.columns),
    ...table(rows, { columns: terminal.columns, indent: "  " }),
  ];
}

function formatNothing(result: UsageResult, terminal: Terminal): string[] {
  const { searched, period } = result;
  const requests = sum(searched, (each) => each.requests);
  const ends = [period.since && `from ${period.since}`, period.until && `up to ${period.until}`].filter(Boolean);
  if (requests > 0)
    return wrap(`No requests ${ends.join(" ")}. The logs hold ${count(requests, "other")}.`, terminal.columns);
  const rows = searched.flatMap(({ name, folders }) =>
    folders.length ? [[name, printable(folders.map((folder) => homePath(result, folder)).join(", "))]] : [],
  );
  if (rows.length === 0) return ["No requests found."];
  return [
    `No ${searched.some(({ files }) => files > 0) ? "requests" : "logs"} found. Looked in:`,
    ...table(rows, { columns: terminal.columns, indent: "  " }),
    'For logs elsewhere, run "agent-budget usage FILE…".',
  ];
}

/** With `by`, that one table in full takes the place of the explanations. */
export function formatUsageText(result: UsageResult, terminal: Terminal, by?: Grouping): string {
  const notes = usageNotes(result).flatMap((note) => wrap(printable(note), terminal.columns, "  ", ""));
  if (result.totals.requests === 0) return joinParagraphs([formatNothing(result, terminal), notes]);
  const summary = formatSummary(result, terminal);
  if (by) return joinParagraphs([summary, ...formatGroups(result, [by], terminal, true), notes]);
  return joinParagraphs([
    summary,
    formatAdvice(result, terminal),
    ...formatGroups(result, GROUPINGS, terminal),
    ...formatBreaks(result, terminal),
    formatBase(result, terminal),
    formatUnused(result, terminal),
    notes,
  ]);
}
