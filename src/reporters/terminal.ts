import picocolors from "picocolors";
import { widthOf as plainWidthOf } from "../base/width.ts";
import { redact } from "../parse/secrets.ts";

/** Where text output goes. */
export interface Terminal {
  columns: number;
  color: boolean;
}

export type Colors = ReturnType<typeof picocolors.createColors>;

export function colorsOf({ color }: Terminal): Colors {
  return picocolors.createColors(color);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const COLOR_CODES = /\x1B\[\d+m/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\0-\x1F\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g;

/** The columns that text takes: two for a Chinese character, none for a colour code. */
export function widthOf(text: string): number {
  return plainWidthOf(text.replace(COLOR_CODES, ""));
}

/** Makes a user's text safe to print: no secret or control code reaches the terminal, and no command a CI runner. */
export function printable(text: string): string {
  return redact(text)
    .replace(CONTROLS, (code) => (code === "\t" ? " " : "\uFFFD"))
    .replace(/##\[/g, "## [")
    .replace(/(^|\s)::/g, "$1: :");
}

/** Breaks text at spaces, and within Chinese or Japanese, where words have none between them. A path is never broken. */
export function wrap(text: string, columns: number, indent = "", firstIndent = indent): string[] {
  const lines: string[] = [];
  let line = firstIndent;
  let width = widthOf(firstIndent);
  let isEmpty = true;
  const words = (text.match(/ *[^ ]+/g) ?? []).flatMap((word) =>
    widthOf(word) > columns / 2 && !word.includes("/") ? word.split(/(?<=[\u3000-\u9FFF\uFF00-\uFFEF])/) : word,
  );
  for (let word of words) {
    if (!isEmpty && width + widthOf(word) > columns) {
      lines.push(line);
      [line, width, word] = [indent, indent.length, word.trimStart()];
    }
    line += word;
    width += widthOf(word);
    isEmpty = false;
  }
  return [...lines, line];
}

export interface TableOptions {
  columns: number;
  indent: string;
  /** The indexes of the columns that hold numbers. */
  right?: readonly number[];
}

/** Lines up rows of cells. A cell too wide for the terminal gets a line to itself, and the last cell wraps. */
export function table(rows: readonly (readonly string[])[], { columns, indent, right = [] }: TableOptions): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  const [first = 0, ...rest] = widths;
  const wantedByRest = rest.reduce((total, width) => total + 2 + Math.min(width, 26), 0);
  widths[0] = Math.min(first, Math.max(8, columns - indent.length - wantedByRest));
  return rows.flatMap((row) => {
    const [head = ""] = row;
    const overflows = widthOf(head) > (widths[0] ?? 0);
    const cells = row.map((cell, index) => {
      const text = overflows && index === 0 ? "" : cell;
      const padding = " ".repeat(Math.max(0, (widths[index] ?? 0) - widthOf(text)));
      return right.includes(index) ? padding + text : text + padding;
    });
    const lead = `${indent}${cells.slice(0, -1).join("  ")}  `;
    const lines = wrap(cells.at(-1) ?? "", columns, " ".repeat(widthOf(lead)), lead).map((line) => line.trimEnd());
    return overflows ? [indent + head, ...lines.filter(Boolean)] : lines;
  });
}
