import { type Group, unique } from "../base/collections.ts";
import { count } from "../base/words.ts";
import type { Finding } from "../findings/finding.ts";
import { code, folded, place, table, text } from "./markdown-syntax.ts";
import { blockWords, byLoss, helpOf, startFoldersOf } from "./wording.ts";

export const MARKS = { error: "❌", warning: "⚠️", info: "ℹ️" } as const;
const LABELS = { error: "Error", warning: "Warning", info: "Info" } as const;

export const pathsOf = (findings: readonly Finding[]): (string | undefined)[] =>
  findings.flatMap((finding) => [finding.path, finding.cause?.path, ...startFoldersOf(finding)]);

function heading(group: Group<Finding>, where: string, headline: string): string {
  const [{ severity }] = group;
  const rules = unique(group.map(({ rule }) => code(rule))).join(", ");
  return `${MARKS[severity]} **${LABELS[severity]}** in ${where}: ${text(headline, pathsOf(group))} (${rules})`;
}

function formatFinding(finding: Finding, fileUrl?: string): string {
  const { headline, details } = finding;
  return [
    heading([finding], place(fileUrl, finding.path, finding.line), headline),
    ...(details.length ? [`- **Detail:** ${text(details.join(" "), pathsOf([finding]))}`] : []),
    `- **Fix:** ${text(helpOf(finding), pathsOf([finding]))}`,
  ].join("\n");
}

function formatBlock(group: Group<Finding>, mostRows: number, fileUrl?: string): string {
  const [{ cause, path }] = group;
  const { headline, ways } = blockWords(group);
  const lead = `${heading(group, place(fileUrl, cause?.path ?? path), headline)}\n- **Fix:** ${text(ways.join(" "), pathsOf(group))}`;
  if (mostRows === 0) return lead;
  const rows = byLoss(group)
    .slice(0, mostRows)
    .map((each) => [place(fileUrl, each.path, each.line), text(each.cause?.share?.lost ?? "all")]);
  const summary = `${rows.length < group.length ? `The worst ${rows.length} of the` : "The"} ${count(group.length, "file")}`;
  return `${lead}\n\n${folded(summary, table([[cause?.share ? "First lost line" : "File", "Lost"], ...rows]))}`;
}

/** Errors and warnings in the open, and advice folded. A block's table has at most `mostRows`. */
export function formatGroups(groups: readonly Group<Finding>[], mostRows: number, fileUrl?: string): string[] {
  const format = (group: Group<Finding>): string =>
    group.length > 1 ? formatBlock(group, mostRows, fileUrl) : formatFinding(group[0], fileUrl);
  const advice = groups.filter(([{ severity }]) => severity === "info");
  return [
    ...groups.filter(([{ severity }]) => severity !== "info").map(format),
    ...(advice.length ? [folded(`Advice (${advice.flat().length})`, advice.map(format).join("\n\n"))] : []),
  ];
}
