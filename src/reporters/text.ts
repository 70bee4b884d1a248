import { type Group, groupBy, maxBy } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import type { DetailedLintResult, PromptSummary } from "../findings/result.ts";
import { changedChecksNotice, describeChanges, growthOf, movedPrompts, signed } from "./changes.ts";
import { colorsOf, printable, type Terminal, wrap } from "./terminal.ts";
import { formatFindings } from "./text-findings.ts";
import { formatManifest } from "./text-manifests.ts";
import { formatSummary, titleOf } from "./text-summary.ts";
import { countOf, lossVerdict, tally } from "./verdict.ts";

function changeRows({ base }: DetailedLintResult, moved: readonly PromptSummary[]): string[][] {
  if (!base) return [];
  const rows = moved.map((prompt) => {
    const where = prompt.cwd === "." ? "" : ` in ${prompt.cwd}`;
    return `${signed(growthOf(prompt))} tokens${where}: ${describeChanges(prompt)}`;
  });
  const since = `Since ${printable(base.ref === base.commit ? base.ref.slice(0, 7) : base.ref)}`;
  return (rows.length ? rows : ["no change"]).map((text, index) => [index ? "" : since, text]);
}

function formatAgent(result: DetailedLintResult, prompts: Group<PromptSummary>, terminal: Terminal): string[] {
  const [first] = prompts;
  const largest = maxBy(prompts, ({ tokens }) => tokens.total);
  const most = largest === first ? "" : `; the largest is ${largest.cwd}, with ${count(largest.tokens.total, "token")}`;
  const folders = prompts.length > 1 ? [["Started in", `${number(prompts.length)} folders${most}`]] : [];
  return formatSummary(first, terminal, [...changeRows(result, movedPrompts({ ...result, prompts })), ...folders]);
}

function formatVerdict(result: DetailedLintResult, terminal: Terminal): string[] {
  const { bold, red, yellow, green } = colorsOf(terminal);
  const color = countOf(result.findings, "error") ? red : countOf(result.findings, "warning") ? yellow : green;
  const sentences = [changedChecksNotice(result), lossVerdict(result)].flatMap((text) =>
    text ? wrap(printable(text), terminal.columns) : [],
  );
  return [...sentences, ...wrap(bold(color(printable(tally(result)))), terminal.columns)];
}

export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

/** `isQuiet` leaves out all but the findings, and prints nothing when there are none. */
export function formatText(result: DetailedLintResult, terminal: Terminal, isQuiet = false): string {
  if (isQuiet && result.findings.length === 0 && !changedChecksNotice(result)) return "";
  const agents = isQuiet
    ? []
    : [...groupBy(result.prompts, titleOf).values()].map((prompts) => formatAgent(result, prompts, terminal));
  const manifests = isQuiet ? [] : result.manifests.map((manifest) => formatManifest(manifest, terminal));
  return joinParagraphs([
    ...agents,
    ...manifests,
    ...formatFindings(result.findings, terminal),
    formatVerdict(result, terminal),
  ]);
}
