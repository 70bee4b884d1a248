import { sum } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import { BYTES_PER_TOKEN, FRAME_BYTES } from "./data.ts";
import { costOf, fitListing, type Grant, type Line } from "./skill-budget.ts";

export interface Entry extends Pick<Line, "descriptionBytes"> {
  name: string;
  /** The real path of its root. */
  root: string;
  /** From the root to SKILL.md. */
  location: string;
}

export interface Row<Item> extends Line {
  entry: Item;
  /** As the listing shows it. */
  path: string;
  grant: Grant;
}

export interface Layout<Item> {
  /** The lines that give each root a short name. Empty where paths are written in full. */
  table: string[];
  /** In Codex's own tokens. */
  tableCost: number;
  rows: Row<Item>[];
}

export function lineText(name: string, description: string, path: string): string {
  return `- ${name}: ${description && `${description} `}(file: ${path})\n`;
}

export function spentBy(row: Row<unknown>): number {
  return row.grant === undefined ? 0 : costOf(row, row.grant);
}

/** The preamble that goes with a table is the shorter one, and the table pays only for what exceeds the difference. */
function costOfTable(table: readonly string[]): number {
  const aliased = FRAME_BYTES.aliased + Buffer.byteLength(table.join(""));
  return Math.max(0, Math.ceil(aliased / BYTES_PER_TOKEN) - Math.ceil(FRAME_BYTES.absolute / BYTES_PER_TOKEN));
}

function layOut<Item extends Entry>(entries: readonly Item[], aliased: readonly string[], limit: number): Layout<Item> {
  const table = aliased.map((root, index) => `- \`r${index}\` = \`${root}\`\n`);
  const tableCost = costOfTable(table);
  const lines = entries.map((entry) => {
    const path = child(aliased.length ? `r${aliased.indexOf(entry.root)}` : entry.root, entry.location);
    const bareBytes = Buffer.byteLength(lineText(entry.name, "", path).trimEnd());
    return { entry, path, bareBytes, descriptionBytes: entry.descriptionBytes };
  });
  const grants = fitListing(lines, limit - tableCost);
  return { table, tableCost, rows: lines.map((line, index) => ({ ...line, grant: grants[index] })) };
}

/** Codex tries short and full paths, and takes what lists more skills, then more description, then costs less. */
export function chooseLayout<Item extends Entry>(
  entries: readonly Item[],
  roots: readonly string[],
  limit: number,
): Layout<Item> {
  const used = roots.filter((root) => entries.some((entry) => entry.root === root));
  const [short, full] = [layOut(entries, used, limit), layOut(entries, [], limit)];
  const lead = (measure: (row: Row<Item>) => number): number => sum(short.rows, measure) - sum(full.rows, measure);
  const advantage =
    lead(({ grant }) => Number(grant !== undefined)) ||
    lead(({ grant = 0 }) => grant) ||
    -lead(spentBy) - short.tableCost;
  return short.tableCost < limit && advantage > 0 ? short : full;
}
