import { maxBy, sum } from "../base/collections.ts";
import { briefPercent, count, number } from "../base/words.ts";
import type { Grouping, UsageGroup, UsageResult } from "../findings/usage-result.ts";
import { colorsOf, printable, type Terminal, widthOf } from "./terminal.ts";
import { amount, dollarsOf, homePath, money, promptTokens } from "./usage-words.ts";

const MOST_DAYS = 14;
const MOST_ROWS = 5;
const HEADERS = ["Requests", "Input", "Cached", "Output", "Cost"];
const LEAST_BAR = 8;
const LEAST_LABEL = 16;
const UNKNOWN: Record<Grouping, string> = { day: "no date", model: "", project: "no project", kind: "" };

interface Row {
  label: string;
  groups: readonly UsageGroup[];
  /** It stands for several groups, and has no bar. */
  isRest?: boolean;
}

function rowsOf(result: UsageResult, by: Grouping, isWhole: boolean): Row[] {
  const groups = result.breakdowns[by];
  const rowOf = (group: UsageGroup): Row => ({
    label: group.key === null ? UNKNOWN[by] : printable(by === "project" ? homePath(result, group.key) : group.key),
    groups: [group],
  });
  const most = by === "day" ? MOST_DAYS : MOST_ROWS;
  if (isWhole || groups.length <= most + 1) return groups.map(rowOf);
  const rest = { label: count(groups.length - most, by === "day" ? "earlier day" : `other ${by}`), isRest: true };
  if (by === "day") return [{ ...rest, groups: groups.slice(0, -most) }, ...groups.slice(-most).map(rowOf)];
  return [...groups.slice(0, most).map(rowOf), { ...rest, groups: groups.slice(most) }];
}

function cellsOf({ groups }: Row): string[] {
  const [input, dollars] = [sum(groups, promptTokens), dollarsOf(groups)];
  const isPartial = dollars !== null && groups.some(({ unpricedRequests }) => unpricedRequests > 0);
  return [
    number(sum(groups, ({ requests }) => requests)),
    amount(input),
    briefPercent(
      sum(groups, ({ cacheRead }) => cacheRead),
      input,
    ),
    amount(sum(groups, ({ output }) => output)),
    money(dollars) + (isPartial ? "+" : ""),
  ];
}

/** The end of a path or a model's id says the most. */
function fitted(label: string, width: number): string {
  const points = [...label].slice(-width);
  if (widthOf(label) <= width) return label + " ".repeat(width - widthOf(label));
  while (widthOf(points.join("")) >= width) points.shift();
  return fitted(`…${points.join("")}`, width);
}

/**
 * Tables of the groups, with their columns in line. Each row has a bar for its cost, or for its input where no
 * request has a price. `isWhole` folds no rows.
 */
export function formatGroups(
  result: UsageResult,
  groupings: readonly Grouping[],
  terminal: Terminal,
  isWhole = false,
): string[][] {
  const { bold, cyan, dim } = colorsOf(terminal);
  const tables = groupings.map((by) => ({
    title: by === "kind" ? "By kind of request" : `By ${by}`,
    rows: rowsOf(result, by, isWhole),
  }));
  const all = tables.flatMap(({ rows }) => rows);
  const cells = [HEADERS, ...all.map(cellsOf)];
  const widths = HEADERS.map((_, index) => cells.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0));
  const room = terminal.columns - 2 - sum(widths, (width) => width + 2) - 2;
  const longest = all.reduce((most, { label }) => Math.max(most, widthOf(label)), 0);
  const labelWidth = Math.max(LEAST_LABEL, Math.min(longest, room - LEAST_BAR));
  const barWidth = room - labelWidth;
  const aligned = (row: readonly string[]): string =>
    row.map((cell, index) => cell.padStart((widths[index] ?? 0) + 2)).join("");
  const sizeOf = ({ groups, isRest }: Row): number =>
    isRest ? 0 : sum(groups, (group) => (result.totals.dollars === null ? promptTokens(group) : (group.dollars ?? 0)));
  return tables.map(({ title, rows }) => {
    const largest = sizeOf(maxBy(rows, sizeOf) ?? { label: "", groups: [] });
    const lines = rows.map((row) => {
      const line = `  ${fitted(row.label, labelWidth)}${aligned(cellsOf(row))}`;
      const length = sizeOf(row) > 0 && rows.length > 1 ? Math.ceil((barWidth * sizeOf(row)) / largest) : 0;
      return row.isRest ? dim(line) : length > 0 ? `${line}  ${cyan("█".repeat(length))}` : line;
    });
    return [bold(title.padEnd(labelWidth + 2)) + dim(aligned(HEADERS)), ...lines];
  });
}
