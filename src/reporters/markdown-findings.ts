import { type Group, unique } from "../base/collections.ts";
import { count } from "../base/words.ts";
import type { DetailedFinding } from "../findings/finding.ts";
import { code, folded, place, table, text } from "./markdown-syntax.ts";
import { blockWords } from "./text-findings.ts";

export const MARKS = { error: "❌", warning: "⚠️", info: "ℹ️" } as const;
const LABELS = { error: "Error", warning: "Warning", info: "Info" } as const;

export const pathsOf = (findings: readonly DetailedFinding[]): (string | undefined)[] =>
  findings.flatMap(({ path, cause, startFolders }) => [path, cause, ...startFolders]);

function heading(group: Group<DetailedFinding>, where: string, headline: string): string {
  const [{ severity }] = group;
  const rules = unique(group.map(({ rule }) => code(rule))).join(", ");
  return `${MARKS[severity]} **${LABELS[severity]}** in ${where}: ${text(headline, pathsOf(group))} (${rules})`;
}

function formatFinding(finding: DetailedFinding, fileUrl?: string): string {
  const [headline = "", ...details] = finding.message.split("\n");
  return [
    heading([finding], place(fileUrl, finding.path, finding.line), headline),
    ...(details.length ? [`- **Detail:** ${text(details.join(" "), pathsOf([finding]))}`] : []),
    `- **Fix:** ${text(finding.help, pathsOf([finding]))}`,
  ].join("\n");
}

function formatBlock(group: Group<DetailedFinding>, mostRows: number, fileUrl?: string): string {
  const [{ cause, path, block }] = group;
  const { headline, help } = blockWords(group);
  const lead = `${heading(group, place(fileUrl, cause ?? path), headline)}\n- **Fix:** ${text(help, pathsOf(group))}`;
  if (mostRows === 0) return lead;
  const rows = group
    .toSorted((a, b) => b.amount - a.amount)
    .slice(0, mostRows)
    .map((each) => [place(fileUrl, each.path, each.line), text(each.block?.loss?.row ?? "all")]);
  const summary = `${rows.length < group.length ? `The worst ${rows.length} of the` : "The"} ${count(group.length, "file")}`;
  return `${lead}\n\n${folded(summary, table([[block?.loss ? "First lost line" : "File", "Lost"], ...rows]))}`;
}

/** Errors and warnings in the open, and advice folded. A block's table has at most `mostRows`. */
export function formatGroups(groups: readonly Group<DetailedFinding>[], mostRows: number, fileUrl?: string): string[] {
  const format = (group: Group<DetailedFinding>): string =>
    group.length > 1 ? formatBlock(group, mostRows, fileUrl) : formatFinding(group[0], fileUrl);
  const advice = groups.filter(([{ severity }]) => severity === "info");
  return [
    ...groups.filter(([{ severity }]) => severity !== "info").map(format),
    ...(advice.length ? [folded(`Advice (${advice.flat().length})`, advice.map(format).join("\n\n"))] : []),
  ];
}
