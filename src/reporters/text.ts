import type { Linted } from "../findings/result.ts";
import { leftOutNotices, uncheckedNotice } from "./caveats.ts";
import { changedChecksNotice } from "./changes.ts";
import { formatPlugins } from "./plugin-tables.ts";
import { colorsOf, printable, type Terminal, wrap } from "./terminal.ts";
import { formatAgents } from "./text-agents.ts";
import { formatFindings } from "./text-findings.ts";
import { formatManifest } from "./text-manifests.ts";
import { countOf, lossVerdict, tally } from "./verdict.ts";

const MOST_PLUGINS = 6;

function formatVerdict(result: Linted, terminal: Terminal): string[] {
  const { bold, red, yellow, green } = colorsOf(terminal);
  const color = countOf(result.findings, "error") ? red : countOf(result.findings, "warning") ? yellow : green;
  const sentences = [...leftOutNotices(result), changedChecksNotice(result), lossVerdict(result)].flatMap((text) =>
    text ? wrap(printable(text), terminal.columns) : [],
  );
  return [...sentences, ...wrap(bold(color(printable(tally(result)))), terminal.columns)];
}

export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs.flatMap((lines) => (lines.length ? `${lines.join("\n")}\n` : [])).join("\n");
}

/** `isQuiet` leaves out all but the findings, and prints nothing when there is nothing to act on. */
export function formatText(linted: Linted, terminal: Terminal, isQuiet = false): string {
  const result = { ...linted, findings: linted.findings.filter(({ isInSummary }) => !isInSummary) };
  if (isQuiet && result.findings.length === 0 && !changedChecksNotice(result) && !uncheckedNotice(result)) return "";
  const manifests = result.manifests.map((manifest) => formatManifest(manifest, terminal));
  return joinParagraphs([
    ...(isQuiet ? [] : [formatAgents(result, terminal), ...manifests]),
    ...formatFindings(result.findings, terminal),
    // After the findings, so that the first of those stays on the first screen.
    isQuiet ? [] : formatPlugins(result.plugins, terminal, MOST_PLUGINS),
    formatVerdict(result, terminal),
  ]);
}
