import { count, list, number, percent } from "../base/words.ts";
import type { LineRange } from "../files/text-file.ts";
import type { BudgetDetail, PromptDetail, ReportResult, SourceDetail } from "../findings/result.ts";
import { colorsOf, plain, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { costRows } from "./text-cost.ts";
import { formatSummary } from "./text-summary.ts";

export function describeLines(ranges: readonly LineRange[]): string {
  const runs = ranges.map(([first, last]) => (first === last ? String(first) : `${first}-${last}`));
  return `${ranges.length === 1 && !runs[0]?.includes("-") ? "line" : "lines"} ${list(runs, 3)}`;
}

function describeServer({ measured, toolsNamed = 0, toolsDescribed = 0, status }: SourceDetail): string {
  if (!measured) return "not measured";
  if (toolsNamed === 0) return "no tools up front";
  if (toolsDescribed === 0) return count(toolsNamed, "tool name");
  return count(toolsNamed, "tool") + (status === "full" ? "" : ", some cut");
}

function describeEntry({ status, listed, descriptionChars, tokensWhenUsed = 0 }: SourceDetail): string {
  if (!listed) return "not listed";
  const [whole, cut] = descriptionChars === 0 ? ["name", "name alone"] : ["entry", `cut at ${descriptionChars}`];
  return `${status === "full" ? whole : cut}; ${number(tokensWhenUsed)} when used`;
}

function describeArrival(source: SourceDetail): string {
  const { path, kind, status, sentLines = [], lostLines, listed, arrivesWhen } = source;
  if (path === undefined) return "built in";
  if (kind === "mcp") return describeServer(source);
  if (arrivesWhen) return `when ${arrivesWhen}`;
  if (listed !== undefined) return describeEntry(source);
  if (status === "skipped") return "never sent";
  if (kind === "other" && source.tokens === 0) return "not counted";
  if (lostLines) return `${describeLines(lostLines)} lost`;
  return sentLines.length > 1 ? describeLines(sentLines) : "whole";
}

function labelOf({ path, name, listed }: SourceDetail): string {
  if (path === undefined) return name ?? "";
  return name && listed === undefined ? `${path} (${name})` : path;
}

function formatSources(title: string, sources: readonly SourceDetail[], terminal: Terminal): string[] {
  if (sources.length === 0) return [];
  const { dim, red } = colorsOf(terminal);
  const rows = sources.map((source) => {
    const cells = [plain(labelOf(source)), number(source.tokens), plain(describeArrival(source))];
    if (source.path === undefined) return cells.map(dim);
    return source.status === "full" ? cells : cells.map(red);
  });
  const header = [title, "Tokens", "What arrives"].map(dim);
  return table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1] });
}

function formatBudgets(budgets: readonly BudgetDetail[], terminal: Terminal): string[] {
  const { dim, red } = colorsOf(terminal);
  const rows = budgets.map(({ name, path, wanted, limit, unit }) => {
    const use = wanted > limit ? red(`${number(wanted - limit)} over`) : percent(wanted, limit).replace("under ", "<");
    return [plain(path ?? name), `${number(wanted)} of ${count(limit, unit)}`, use];
  });
  return table([["Budget", "Wanted", ""].map(dim), ...rows], { columns: terminal.columns, indent: "  " });
}

function formatPrompt(prompt: PromptDetail, terminal: Terminal): string[][] {
  const passedOver = prompt.passedOver.flatMap(({ path, because }) =>
    wrap(plain(`${path} is not sent because ${because}.`), terminal.columns, "    ", "  "),
  );
  const tables = [
    formatSources(
      "In every request, in order",
      prompt.sources.filter(({ load }) => load === "start"),
      terminal,
    ),
    formatSources(
      "Added by the reads",
      prompt.sources.filter(({ load, arrivesWhen }) => load !== "start" && !arrivesWhen),
      terminal,
    ),
    formatSources(
      "On demand",
      prompt.sources.filter(({ arrivesWhen }) => arrivesWhen),
      terminal,
    ),
  ];
  const budgets = prompt.budgets.length ? formatBudgets(prompt.budgets, terminal) : [];
  return [formatSummary(prompt, terminal, costRows(prompt)), ...tables, budgets, passedOver].filter(
    ({ length }) => length,
  );
}

export function formatReportText({ prompts }: ReportResult, terminal: Terminal): string {
  return joinParagraphs(prompts.flatMap((prompt) => formatPrompt(prompt, terminal)));
}
