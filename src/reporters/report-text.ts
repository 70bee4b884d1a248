import { number } from "../base/words.ts";
import type { PromptDetail, ReportResult, SourceDetail } from "../findings/result.ts";
import { describeArrival } from "./arrival.ts";
import { costRows } from "./cost-words.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { formatBudgets } from "./text-bars.ts";
import { formatSummary } from "./text-summary.ts";

function labelOf({ path, name, listed }: SourceDetail): string {
  if (path === undefined) return name ?? "";
  return name && listed === undefined ? `${path} (${name})` : path;
}

function formatSources(title: string, sources: readonly SourceDetail[], terminal: Terminal): string[] {
  if (sources.length === 0) return [];
  const { dim, red } = colorsOf(terminal);
  const rows = sources.map((source) => {
    const cells = [printable(labelOf(source)), number(source.tokens), printable(describeArrival(source))];
    if (source.path === undefined) return cells.map(dim);
    return source.status === "full" ? cells : cells.map(red);
  });
  const header = [title, "Tokens", "What arrives"].map(dim);
  return table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1] });
}

function formatPrompt(prompt: PromptDetail, terminal: Terminal): string[][] {
  const passedOver = prompt.passedOver.flatMap(({ path, because }) =>
    wrap(printable(`${path} is not sent because ${because}.`), terminal.columns, "    ", "  "),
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
  const budgets = formatBudgets(prompt.budgets, terminal);
  return [formatSummary(prompt, terminal, costRows(prompt)), ...budgets, ...tables, passedOver].filter(
    ({ length }) => length,
  );
}

export function formatReportText({ prompts }: ReportResult, terminal: Terminal): string {
  return joinParagraphs(prompts.flatMap((prompt) => formatPrompt(prompt, terminal)));
}
