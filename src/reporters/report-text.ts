import { count, list, number, percent } from "../base/words.ts";
import type { LineRange } from "../files/text-file.ts";
import type { BudgetDetail, PromptDetail, ReportResult, SourceDetail } from "../findings/result.ts";
import { colorsOf, plain, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { formatSummary } from "./text-summary.ts";

export function describeLines(ranges: readonly LineRange[]): string {
  const runs = ranges.map(([first, last]) => (first === last ? String(first) : `${first}-${last}`));
  return `${ranges.length === 1 && !runs[0]?.includes("-") ? "line" : "lines"} ${list(runs, 3)}`;
}

function describeArrival({ path, status, load, lostLines, listed, descriptionChars }: SourceDetail): string {
  if (path === undefined) return "built in";
  if (status === "skipped") return listed === false ? "not listed" : "never sent";
  if (lostLines) return `${describeLines(lostLines)} lost`;
  if (listed && descriptionChars === 0) return status === "full" ? "name" : "description lost";
  if (listed) return status === "full" ? "name, description" : `description cut at ${descriptionChars}`;
  return load === "on-demand" ? "on demand" : "whole";
}

function labelOf({ path, name, listed }: SourceDetail): string {
  if (path === undefined) return name ?? "";
  return name && listed === undefined ? `${path} (${name})` : path;
}

function formatSources({ sources }: PromptDetail, terminal: Terminal): string[] {
  const { dim, red } = colorsOf(terminal);
  const rows = sources.map((source) => {
    const cells = [plain(labelOf(source)), number(source.tokens), describeArrival(source)];
    if (source.path === undefined) return cells.map(dim);
    return source.status === "full" ? cells : cells.map(red);
  });
  const header = ["In the order sent", "Tokens", "What arrives"].map(dim);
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
  const budgets = prompt.budgets.length ? formatBudgets(prompt.budgets, terminal) : [];
  return [formatSummary(prompt, terminal), formatSources(prompt, terminal), budgets, passedOver].filter(
    ({ length }) => length,
  );
}

export function formatReportText({ prompts }: ReportResult, terminal: Terminal): string {
  return joinParagraphs(prompts.flatMap((prompt) => formatPrompt(prompt, terminal)));
}
