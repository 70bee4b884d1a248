import { groupBy, sum } from "../base/collections.ts";
import { number } from "../base/words.ts";
import type { PromptDetail, ReportResult, SourceDetail } from "../findings/result.ts";
import { describeArrival } from "./arrival.ts";
import { costRows } from "./cost-words.ts";
import { describeParts, formatPlugins } from "./plugin-tables.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { formatBudgets } from "./text-bars.ts";
import { formatServer, formatServerBriefly } from "./text-servers.ts";
import { formatSummary } from "./text-summary.ts";

const MOST_ROWS = 15;

function labelOf({ path, name, listed }: SourceDetail): string {
  if (path === undefined) return name ?? "";
  return name && listed === undefined ? `${path} (${name})` : path;
}

/** The largest first. Past those, only what loses text keeps a row of its own. */
function ranked(sources: readonly SourceDetail[]): { shown: SourceDetail[]; folded: SourceDetail[] } {
  const sorted = sources.toSorted((a, b) => b.tokens - a.tokens);
  const folded = sorted.slice(MOST_ROWS).filter(({ status }) => status === "full");
  return folded.length > 1
    ? { shown: sorted.filter((each) => !folded.includes(each)), folded }
    : { shown: sorted, folded: [] };
}

function formatSources(
  title: string,
  sources: readonly SourceDetail[],
  terminal: Terminal,
  isWireOrder: boolean,
): string[] {
  if (sources.length === 0) return [];
  const { dim, red } = colorsOf(terminal);
  const { shown, folded } = isWireOrder ? { shown: sources, folded: [] } : ranked(sources);
  const rows = shown.map((source) => {
    const cells = [printable(labelOf(source)), number(source.tokens), printable(describeArrival(source))];
    if (source.path === undefined) return cells.map(dim);
    return source.status === "full" ? cells : cells.map(red);
  });
  const rest = [
    `and ${number(folded.length)} smaller ones`,
    number(sum(folded, ({ tokens }) => tokens)),
    "--wire-order lists all",
  ];
  if (folded.length) rows.push(rest.map(dim));
  const header = [title, "Tokens", "What arrives"].map(dim);
  return table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1] });
}

/** One row for each installed plugin. */
function formatByPlugin(sources: readonly SourceDetail[], terminal: Terminal): string[] {
  const { dim, red } = colorsOf(terminal);
  const rows = [...groupBy(sources, ({ plugin }) => plugin ?? "")]
    .map(([name, own]) => ({ name, own, tokens: sum(own, ({ tokens }) => tokens) }))
    .sort((a, b) => b.tokens - a.tokens)
    .map(({ name, own, tokens }) => {
      const cut = own.filter(({ status }) => status !== "full").length;
      const parts = describeParts(own.map(({ kind }) => kind));
      return [printable(name), number(tokens), cut ? `${parts}; ${red(`${number(cut)} cut or left out`)}` : parts];
    });
  const header = ["In every request, by plugin", "Tokens", "What arrives"].map(dim);
  return rows.length ? table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1] }) : [];
}

function formatPassedOver({ passedOver }: PromptDetail, terminal: Terminal): string[] {
  return passedOver.flatMap(({ path, because }) =>
    wrap(printable(`${path} is not sent because ${because}.`), terminal.columns, "    ", "  "),
  );
}

function formatPrompt(prompt: PromptDetail, terminal: Terminal, isWireOrder: boolean): string[][] {
  const tableOf = (title: string, isIn: (source: SourceDetail) => unknown): string[] =>
    formatSources(title, prompt.sources.filter(isIn), terminal, isWireOrder);
  const isGrouped = ({ plugin, load }: SourceDetail): boolean =>
    !isWireOrder && plugin !== undefined && load === "start";
  const tables = [
    tableOf(
      `In every request, ${isWireOrder ? "in order" : "largest first"}`,
      (source) => source.load === "start" && !isGrouped(source),
    ),
    formatByPlugin(prompt.sources.filter(isGrouped), terminal),
    tableOf("Added by the reads", ({ load, arrivesWhen }) => load !== "start" && !arrivesWhen),
    tableOf("On demand", ({ arrivesWhen }) => arrivesWhen),
  ];
  const budgets = formatBudgets(prompt.budgets, terminal);
  return [formatSummary(prompt, terminal, costRows(prompt)), ...budgets, ...tables, formatPassedOver(prompt, terminal)];
}

function formatPluginPrompt(prompt: PromptDetail, terminal: Terminal, isWireOrder: boolean): string[] {
  const title = printable(`${prompt.agentName} with ${prompt.plugin}`);
  const own = prompt.sources.filter(({ path, load }) => path && load === "start");
  const [sent, unsent] = [formatSources(title, own, terminal, isWireOrder), formatPassedOver(prompt, terminal)];
  return [...(sent.length || !unsent.length ? sent : [colorsOf(terminal).dim(`  ${title}`)]), ...unsent];
}

export function formatReportText(
  { prompts, plugins, pluginPrompts, servers }: ReportResult,
  terminal: Terminal,
  isWireOrder = false,
): string {
  // Someone who names a plugin's folder asks about its users, not about an agent started there.
  const isAboutPlugin = pluginPrompts.length > 0 && prompts.every(({ cwd }) => cwd !== "." && cwd === plugins[0]?.path);
  return joinParagraphs([
    ...(isAboutPlugin ? [] : prompts).flatMap((prompt) => formatPrompt(prompt, terminal, isWireOrder)),
    formatPlugins(plugins, terminal),
    ...pluginPrompts.map((prompt) => formatPluginPrompt(prompt, terminal, isWireOrder)),
    ...servers.map((server) => formatServerBriefly(server, terminal)),
  ]);
}

/** The report on one server or saved tool list. */
export function formatServerReport({ servers }: ReportResult, terminal: Terminal): string {
  return joinParagraphs(servers.flatMap((server) => formatServer(server, terminal)));
}
