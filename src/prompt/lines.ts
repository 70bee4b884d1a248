import { oncePer } from "../base/collections.ts";
import type { LineRange, Span, TextFile } from "../files/text-file.ts";

/** Gathers rising line numbers into runs. */
export function toRanges(lines: Iterable<number>): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && line <= last[1] + 1) last[1] = Math.max(last[1], line);
    else ranges.push([line, line]);
  }
  return ranges;
}

export function* eachLine(ranges: readonly LineRange[]): Generator<number> {
  for (const [first, last] of ranges) for (let line = first; line <= last; line++) yield line;
}

export function hasLine(ranges: readonly LineRange[], line: number): boolean {
  return ranges.some(([first, last]) => first <= line && line <= last);
}

/** The lines whose text, less the whitespace around it, lies whole within one of the spans. Spans come in file order. */
export function wholeLines(file: TextFile, spans: readonly Span[]): LineRange[] {
  const isBlank = (from: number, to: number): boolean => file.text.slice(from, to).trim() === "";
  const ranges: LineRange[] = [];
  for (const [start, end] of spans) {
    if (end <= start) continue;
    let [first, last] = [file.placeAt(start).line, file.placeAt(end - 1).line];
    if (!isBlank(file.offsetOf(first), start)) first++;
    if (!isBlank(end, file.offsetOf(last + 1))) last--;
    if (first > last) continue;
    const previous = ranges.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else ranges.push([first, last]);
  }
  return ranges;
}

/** The runs of lines that are in none of the ranges, each without the blank lines at its ends. */
export function linesOutside(file: TextFile, ranges: readonly LineRange[]): LineRange[] {
  const gaps: LineRange[] = [];
  const end: LineRange = [file.lineCount + 1, file.lineCount + 1];
  let first = 1;
  for (const [from, to] of [...ranges.toSorted((a, b) => a[0] - b[0]), end]) {
    let last = from - 1;
    while (first <= last && file.line(first).trim() === "") first++;
    while (first <= last && file.line(last).trim() === "") last--;
    if (first <= last) gaps.push([first, last]);
    first = Math.max(first, to + 1);
  }
  return gaps;
}

/** What a file's lines say, each once and without the spaces around it. */
export const distinctLines = oncePer(
  (file: TextFile): ReadonlySet<string> => new Set(file.text.split("\n").map((line) => line.trim())),
);

/** The same without headings and the empty line. */
export const statementsOf = oncePer((file: TextFile): readonly string[] =>
  [...distinctLines(file)].filter((line) => line !== "" && !line.startsWith("#")),
);
