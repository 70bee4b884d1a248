import { type Group, groupBy, maxBy, sum, unique } from "../base/collections.ts";
import { count, dollars, list, number, quote } from "../base/words.ts";
import type { Bill, BilledSchedule, BilledSource, CostResult, Saving } from "../findings/cost-result.ts";
import { cents } from "../prompt/month.ts";
import { requestsPerMonth, type Workload } from "../prompt/workload.ts";
import { saidOnce } from "./caveats.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";

const MOST_SAVINGS = 5;
const MOST_SOURCES = 6;
const MOST_NAMED = 3;
/** An agent whose bill moves by less than this share of a saving is not named beside it. */
const SHARE_TO_NAME = 0.05;

/** Two figures in whole cents may differ by this much and stand for the same sum. */
const ROUNDING = 0.015;

const money = (value: number | null): string => (value === null ? "unknown" : dollars(value));
/** For what does cost something, though it may round to no cents. */
const smallMoney = (value: number | null): string => (value === 0 ? "<$0.01" : money(value));
const knownTotal = (bill: Bill): number | null => bill.dollars.total ?? bill.pricedPart?.total ?? null;

/** A figure that leaves out a model with no price ends in "+". */
function partOf({ dollars: whole, pricedPart }: Bill, part: "total" | "unattended"): string {
  return whole[part] === null && pricedPart ? `${dollars(pricedPart[part])}+` : money(whole[part]);
}

function nameOf(bills: readonly Bill[], { agent, profile }: Pick<Bill, "agent" | "profile">): string {
  const own = bills.filter((bill) => bill.agent === agent);
  return `${own[0]?.agentName}${own.length > 1 && profile ? ` ${quote(profile)}` : ""}`;
}

function formatBills({ bills, budget }: CostResult, terminal: Terminal): string[] {
  const { bold, dim, red } = colorsOf(terminal);
  const hasUnattended = bills.some((bill) => bill.dollars.unattended !== 0);
  // Profiles that all cost nothing, or have no price, say the same thing.
  const groups = groupBy(bills, (bill) => (knownTotal(bill) ? bill : `${bill.agent} ${bill.dollars.total}`));
  const rowOf = (own: Group<Bill>): string[] => {
    const [bill] = own;
    const name = own.length > 1 ? `${bill.agentName} (${count(own.length, "profile")})` : nameOf(bills, bill);
    const isOver = budget !== null && (knownTotal(bill) ?? 0) > budget;
    const models = unique(own.map(({ model }) => model ?? "not known"));
    return [
      printable(name + (bill.cwd === "." ? "" : ` in ${bill.cwd}`)),
      (isOver ? red : String)(bold(partOf(bill, "total"))),
      ...(hasUnattended ? [partOf(bill, "unattended")] : []),
      printable(list(models, 2)) + (isOver ? red(`; over your budget of ${dollars(budget)}`) : ""),
    ];
  };
  const header = ["Base prompt of", "A month", ...(hasUnattended ? ["Unattended"] : []), "Model"].map(dim);
  return table([header, ...[...groups.values()].map(rowOf)], {
    columns: terminal.columns,
    indent: "",
    right: hasUnattended ? [1, 2] : [1],
  });
}

/** Says which part of the bills above is not being spent yet. */
function formatConditions({ bills }: CostResult, { columns }: Terminal): string[] {
  const waiting = bills.flatMap(({ schedules }) => schedules.filter((each) => each.condition && each.dollars));
  return [...groupBy(waiting, ({ condition }) => condition)].flatMap(([condition, own]) =>
    wrap(`Of that, ${dollars(sum(own, (each) => each.dollars ?? 0))} is spent only ${condition}.`, columns),
  );
}

/** " (Claude Code)" where the figure is that agent's, else each agent's part. */
function whoSaves({ bills }: CostResult, saving: Pick<Saving, "dollars" | "bills">): string {
  const moved = saving.bills.filter((bill) => Math.abs(bill.dollars) >= SHARE_TO_NAME * saving.dollars);
  const isOneAgents = moved.length === 1 && Math.abs(sum(moved, (bill) => bill.dollars) - saving.dollars) < ROUNDING;
  const each = (moved.length === 1 && !isOneAgents ? saving.bills : moved)
    .toSorted((a, b) => b.dollars - a.dollars)
    .map((bill) => {
      const part = bill.dollars < 0 ? ` pays ${dollars(-bill.dollars)} more` : ` ${dollars(bill.dollars)}`;
      return nameOf(bills, bill) + (isOneAgents ? "" : part);
    });
  return bills.length > 1 && each.length ? ` (${list(each, MOST_NAMED)})` : "";
}

/** Why the total is less than the sum of the rows, where it is. */
function describeTotal({ savings, savingsTotal, savingsByBill }: CostResult): string[] {
  const inTotal = savings.filter(({ isInTotal }) => isInTotal);
  const exceedsTotal = (parts: readonly { dollars: number }[]): boolean =>
    sum(parts, (part) => part.dollars) - savingsTotal > ROUNDING * parts.length;
  if (exceedsTotal(savingsByBill))
    return ["People work with one agent or another, so what each agent saves on their requests is not added up."];
  return exceedsTotal(inTotal) ? ["The changes overlap, so together they save less than their sum."] : [];
}

function formatSavings(result: CostResult, terminal: Terminal): string[] {
  const { bold, dim, green } = colorsOf(terminal);
  const { savings, untriedSavings, savingsTotal, savingsByBill, bills } = result;
  const { columns } = terminal;
  if (savings.length === 0)
    return bills.some(knownTotal) && untriedSavings.length === 0
      ? wrap("We found no change to your files that lowers the bill.", columns)
      : [];
  const shown = savings.length > MOST_SAVINGS + 1 ? savings.slice(0, MOST_SAVINGS) : savings;
  // A caveat of several rows is said once, below them.
  const isShared = (caveat: string): boolean => shown.filter((each) => each.caveat === caveat).length > 1;
  const rows = shown.map((saving) => {
    const { job, path, line, text, caveat, isInTotal } = saving;
    const where = job ? `The job ${quote(job)} in ${path}: ` : text.includes(path) ? "" : `${path}:${line}: `;
    const notes = [
      whoSaves(result, saving),
      caveat && !isShared(caveat) ? ` ${caveat}` : "",
      isInTotal ? "" : " This is an alternative to the changes above, and not in the total.",
    ];
    return [green(dollars(saving.dollars)), printable(where + text) + dim(printable(notes.join("")))];
  });
  const hidden = savings.slice(shown.length);
  const all = hidden.length
    ? `these and ${count(hidden.length, "smaller change")}, which --format json lists`
    : savings.every(({ isInTotal }) => isInTotal)
      ? "all of them"
      : "all but the alternatives";
  const gainers = dim(printable(whoSaves(result, { dollars: savingsTotal, bills: savingsByBill })));
  const hasTotal = savings.filter(({ isInTotal }) => isInTotal).length > 1;
  const total = hasTotal ? [[bold(green(dollars(savingsTotal))), `With ${all}.${gainers}`]] : [];
  const notes = [...describeTotal(result), ...unique(shown.flatMap(({ caveat }) => caveat ?? [])).filter(isShared)];
  return [
    dim("What saves most in a month"),
    ...table([...rows, ...total], { columns, indent: "  ", right: [0] }),
    ...notes.flatMap((note) => wrap(printable(note), columns, "  ")),
  ];
}

function formatUntried({ untriedSavings }: CostResult, terminal: Terminal): string[] {
  const more = untriedSavings.length - MOST_NAMED;
  const sentences = [
    ...untriedSavings.slice(0, MOST_NAMED).map(({ problem, text }) => `${problem}. ${text}`),
    ...(more > 0 ? [`--format json lists ${more} more.`] : []),
  ];
  const lines = sentences.flatMap((sentence) => wrap(printable(sentence), terminal.columns, "    ", "  "));
  return lines.length ? [colorsOf(terminal).dim("Worth changing, though we cannot work out the saving"), ...lines] : [];
}

function formatOtherModels({ bills }: CostResult, { columns }: Terminal): string[] {
  const dearestOfEach = [...groupBy(bills, ({ agent }) => agent).values()].map((own) =>
    maxBy(own, (bill) => bill.dollars.total ?? 0),
  );
  const each = dearestOfEach.flatMap(({ onCheaperModel: cheaper, ...bill }) =>
    cheaper ? `${nameOf(bills, bill)} ${dollars(cheaper.dollars)} on ${cheaper.model}` : [],
  );
  const free = unique(bills.filter(({ cost }) => cost?.cold === 0).map(({ agentName }) => agentName));
  return [
    ...(each.length ? [`If a smaller model will do: ${list(each, MOST_NAMED)}.`] : []),
    ...(free.length ? [`The models of ${list(free)} cost nothing. Add --model ID to see the bill on a paid one.`] : []),
  ].flatMap((sentence) => wrap(printable(sentence), columns));
}

function sourceRows(sources: readonly BilledSource[]): string[][] {
  const shown = sources.length > MOST_SOURCES + 1 ? sources.slice(0, MOST_SOURCES) : sources;
  const rest = sources.slice(shown.length);
  const labelOf = ({ kind, path, name }: BilledSource): string =>
    kind === "mcp" ? `MCP server ${name}` : kind === "plugin" ? `plugin ${name}` : (path ?? name ?? "");
  const folded = [
    smallMoney(cents(sum(rest, (source) => source.dollars ?? 0))),
    number(sum(rest, ({ tokens }) => tokens)),
    `${number(rest.length)} smaller ones`,
  ];
  return [
    ...shown.map((source) => [smallMoney(source.dollars), number(source.tokens), printable(labelOf(source))]),
    ...(rest.length ? [folded] : []),
  ];
}

function describeSchedule({
  kind,
  name,
  runs,
  tokens,
  dollars: least,
  mostDollars,
  condition,
}: BilledSchedule): string {
  const most = mostDollars === least ? "" : `, or up to ${money(mostDollars)} if they miss the cache`;
  const what = kind === "job" ? `The job "${name}"` : "The heartbeat";
  const price =
    least === null ? "its model has no price" : `${smallMoney(least)}${condition ? ` ${condition}` : ""}${most}`;
  const requests = runs < 1 ? "less than one request" : count(Math.round(runs), "request");
  return `${what} makes ${requests} of ${count(tokens, "token")} a month: ${price}.`;
}

function formatBreakdown(bills: readonly Bill[], bill: Bill, terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const { columns } = terminal;
  const { sources, schedules, dearest } = bill;
  const more = schedules.length - MOST_SOURCES;
  const sentences = [
    ...schedules.slice(0, MOST_SOURCES).map(describeSchedule),
    ...(more > 0 ? [`--format json lists ${count(more, "cheaper job")}.`] : []),
    ...(dearest ? [`Its dearest start folder is ${dearest.cwd}, at ${dollars(dearest.dollars)}.`] : []),
  ];
  const rows = knownTotal(bill) ? [["A month", "Tokens", "Part"].map(dim), ...sourceRows(sources)] : [];
  return [
    bold(printable(nameOf(bills, bill))),
    ...table(rows, { columns, indent: "  ", right: [0, 1] }),
    ...sentences.flatMap((sentence) => wrap(printable(sentence), columns, "    ", "  ")),
  ];
}

function describeWorkload(workload: Workload): string {
  const { people, sessionsPerDay, requestsPerSession, daysPerMonth } = workload;
  const figure = (value: number, noun: string): string => `${value} ${noun}${value === 1 ? "" : "s"}`;
  const each = `${figure(sessionsPerDay, "session")} a day of ${figure(requestsPerSession, "request")}, on ${figure(daysPerMonth, "day")}`;
  return `${count(requestsPerMonth(workload), "request")} a month: ${people === 1 ? each : `${people} people, each with ${each}`}`;
}

function workloadRows({ bills, workloadOrigin }: CostResult): string[][] {
  const origins = {
    default: 'That is our default. Add --measured, or set "workload" in your config.',
    config: "That is from your config.",
    measured: "That is assumed, since the logs hold no request to measure.",
  };
  const groups = groupBy(bills, ({ workload, measuredFrom }) => JSON.stringify([workload, measuredFrom]));
  return [...groups.values()].map((own, index) => {
    const [{ workload, measuredFrom }] = own;
    const whose =
      groups.size > 1
        ? `For ${list(
            own.map((bill) => nameOf(bills, bill)),
            MOST_NAMED,
          )}, `
        : "";
    const origin = measuredFrom ? `That is from ${measuredFrom}.` : origins[workloadOrigin];
    return [index ? "" : "Workload", `${whose}${describeWorkload(workload)}. ${origin}`];
  });
}

function describePrices(bills: readonly Bill[]): string {
  const dates = unique(bills.flatMap(({ cost }) => cost?.priceDate ?? [])).sort();
  // A local model is free without anyone's having given it a price.
  const hasOwn = bills.some(({ cost }) => cost?.priceDate === null && cost.cold > 0);
  const own = hasOwn ? ["your own prices"] : [];
  const bases = [...(dates.length ? [`list prices of ${list(dates)}`] : []), ...own];
  const unpriced = unique(bills.flatMap((bill) => bill.dollars.unpriced).flatMap((model) => model ?? []));
  const unnamed = unique(bills.filter(({ model }) => model === null).map(({ agentName }) => agentName));
  return [
    bases.length &&
      `Input only, at ${list(bases)}. This is a floor: the conversation and the output come on top. A subscription pays in quota, not in dollars.`,
    unpriced.length && `No price is known for ${list(unpriced, MOST_NAMED)}: give one under "prices" in your config.`,
    bills.some(({ pricedPart }) => pricedPart) && 'A figure that ends in "+" leaves out what has no price.',
    unnamed.length && `The files name no model for ${list(unnamed)}: give one with --model.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function formatCostText(result: CostResult, terminal: Terminal): string {
  const { dim } = colorsOf(terminal);
  const { bills } = result;
  const notes = [
    ...workloadRows(result),
    ["Prices", describePrices(bills)],
    ["Assumed", saidOnce(bills, "assumed").join("; ")],
    ["Not counted", saidOnce(bills, "notCounted").join("; ")],
  ].filter(([, text]) => text);
  const detailed = bills.filter(knownTotal);
  return joinParagraphs([
    [...formatBills(result, terminal), ...formatConditions(result, terminal)],
    formatSavings(result, terminal),
    formatUntried(result, terminal),
    formatOtherModels(result, terminal),
    ...detailed.map((bill) => formatBreakdown(bills, bill, terminal)),
    table(
      notes.map(([label = "", text = ""]) => [dim(label), printable(text)]),
      { columns: terminal.columns, indent: "" },
    ),
  ]);
}
