import { compareText, groupBy, unique } from "../base/collections.ts";
import { briefPercent, count, number } from "../base/words.ts";
import type { PromptDetail, ReportResult } from "../findings/result.ts";
import { losesText } from "./arrival.ts";
import { colorsOf, printable, type Terminal, table, widthOf, wrap } from "./terminal.ts";
import { joinParagraphs } from "./text.ts";
import { titleOf } from "./text-summary.ts";

const MOST_SECTIONS = 25;
const FOLDER_COLUMNS = 36;

/** Start folders against agents. Agents that do not fit beside each other get another table. */
export function formatAllFolders({ prompts }: ReportResult, terminal: Terminal): string {
  if (prompts.length === 0) return "";
  const { dim, red } = colorsOf(terminal);
  const agents = [
    ...groupBy(prompts, ({ agentName, profile }) => printable(profile ? `${agentName} (${profile})` : agentName)),
  ];
  const widest = Math.max(8, ...agents.map(([name]) => widthOf(name)));
  const perTable = Math.max(1, Math.floor((terminal.columns - FOLDER_COLUMNS) / (widest + 2)));
  const cellOf = (prompt?: PromptDetail): string =>
    !prompt ? dim("-") : losesText(prompt) ? red(`! ${number(prompt.tokens.total)}`) : number(prompt.tokens.total);
  const tables: string[][] = [];
  for (let start = 0; start < agents.length; start += perTable) {
    const some = agents.slice(start, start + perTable);
    const folders = unique(some.flatMap(([, own]) => own.map(({ cwd }) => cwd))).sort(compareText);
    const rows = folders.map((folder) => [
      printable(folder),
      ...some.map(([, own]) => cellOf(own.find(({ cwd }) => cwd === folder))),
      "",
    ]);
    const header = ["Start folder", ...some.map(([name]) => name), ""].map((cell) => cell && dim(cell));
    tables.push(
      table([header, ...rows], { columns: terminal.columns, indent: "", right: some.map((_, index) => index + 1) }),
    );
  }
  const legend = "Tokens in every request. ! text is lost there; - the agent has no file there.";
  return joinParagraphs([...tables, wrap(legend, terminal.columns).map(dim)]);
}

function formatRanking(prompt: PromptDetail, terminal: Terminal): string[] {
  const { bold, dim, red } = colorsOf(terminal);
  const sections = prompt.sources
    .filter(({ load }) => load === "start")
    .flatMap(({ path, sections = [] }) => sections.map((section) => ({ path, ...section })))
    .sort((a, b) => b.tokens - a.tokens);
  const rows = sections
    .slice(0, MOST_SECTIONS)
    .map(({ path, first, title, tokens, sentTokens, status }) => [
      printable(`${path}:${first}`),
      number(tokens),
      status === "kept" ? briefPercent(sentTokens, prompt.tokens.total) : red(status),
      printable(title || "(no heading)"),
    ]);
  const title = bold(printable(titleOf(prompt)) + (prompt.cwd === "." ? "" : ` in ${printable(prompt.cwd)}`));
  if (rows.length === 0) return [title, "  None of your files is sent."];
  const more =
    sections.length > MOST_SECTIONS ? [dim(`  and ${count(sections.length - MOST_SECTIONS, "smaller section")}`)] : [];
  const header = ["Place", "Tokens", "Share", "Section"].map(dim);
  return [title, ...table([header, ...rows], { columns: terminal.columns, indent: "  ", right: [1, 2] }), ...more];
}

/** Each prompt's headings, largest first, with their share of the base prompt. */
export function formatSections({ prompts }: ReportResult, terminal: Terminal): string {
  return joinParagraphs(prompts.map((prompt) => formatRanking(prompt, terminal)));
}
