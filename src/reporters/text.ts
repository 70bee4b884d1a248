import { type Group, groupBy, maxBy } from "../base/collections.ts";
import { count, number } from "../base/words.ts";
import type { DetailedLintResult, PromptSummary } from "../findings/result.ts";
import { colorsOf, plain, type Terminal, wrap } from "./terminal.ts";
import { formatFindings } from "./text-findings.ts";
import { formatManifest } from "./text-manifests.ts";
import { formatSummary, titleOf } from "./text-summary.ts";
import { countOf, lossVerdict, tally } from "./verdict.ts";

function formatAgent(prompts: Group<PromptSummary>, terminal: Terminal): string[] {
  const [first] = prompts;
  const largest = maxBy(prompts, ({ tokens }) => tokens.total);
  const most = largest === first ? "" : `; the largest is ${largest.cwd}, with ${count(largest.tokens.total, "token")}`;
  return formatSummary(
    first,
    terminal,
    prompts.length > 1 ? [["Started in", `${number(prompts.length)} folders${most}`]] : [],
  );
}

function formatVerdict(result: DetailedLintResult, terminal: Terminal): string[] {
  const { bold, red, yellow, green } = colorsOf(terminal);
  const color = countOf(result.findings, "error") ? red : countOf(result.findings, "warning") ? yellow : green;
  const verdict = lossVerdict(result);
  return [...(verdict ? wrap(plain(verdict), terminal.columns) : []), bold(color(tally(result.findings)))];
}

export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

/** `isQuiet` leaves out all but the findings, and prints nothing when there are none. */
export function formatText(result: DetailedLintResult, terminal: Terminal, isQuiet = false): string {
  if (isQuiet && result.findings.length === 0) return "";
  const agents = isQuiet
    ? []
    : [...groupBy(result.prompts, titleOf).values()].map((prompts) => formatAgent(prompts, terminal));
  const manifests = isQuiet ? [] : result.manifests.map((manifest) => formatManifest(manifest, terminal));
  return joinParagraphs([
    ...agents,
    ...manifests,
    ...formatFindings(result.findings, terminal),
    formatVerdict(result, terminal),
  ]);
}
