import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Block, blocksOf } from "../../parse/markdown-blocks.ts";
import { sectionsOf } from "../../parse/markdown-sections.ts";

/** Lines that could move as one: a section with its subsections, or a run of a log's oldest entries. */
export interface Piece {
  file: TextFile;
  first: number;
  last: number;
  title: string;
  /** Of its heading. 0 for entries that have none. */
  level: number;
  isRun?: boolean;
  /** The title of the section that it is in, unless that is the file's own. */
  under?: string;
  /** The smaller pieces in it, which do not overlap. */
  children: Piece[];
}

export const DATE = /\b20\d\d[-/.](?:0?[1-9]|1[0-2])(?:[-/.][0-3]?\d)?\b|20\d\d\s*年\s*\d+\s*月(?:\s*\d+\s*日)?/;
/** A ruler, a comment or a link definition at a section's end belongs to the file, or to what follows. */
const TRAILER = /^ {0,3}(?:([-*_])(?:[ \t]*\1){2,}[ \t]*$|\[[^\]^][^\]]*\]: )/;
const FEWEST_ENTRIES = 4;
/** How many lengths of a run are weighed. */
const MOST_RUNS = 48;

export function blocksIn(file: TextFile, first: number, last: number): Block[] {
  const blocks = blocksOf(file);
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((blocks[middle] as Block).first < first) low = middle + 1;
    else high = middle;
  }
  let end = low;
  while ((blocks[end]?.first ?? Number.POSITIVE_INFINITY) <= last) end++;
  return blocks.slice(low, end);
}

function lastLineOf(file: TextFile, first: number, last: number): number {
  const isOwn = ({ kind, first: line }: Block): boolean =>
    kind !== "comment" && (kind !== "other" || !TRAILER.test(file.line(line)));
  return blocksIn(file, first, last).findLast(isOwn)?.last ?? first;
}

/** A file's sections as a tree. */
export const outlineOf = oncePer((file: TextFile): readonly Piece[] => {
  const tops: Piece[] = [];
  const open: Piece[] = [];
  for (const { title, level, first, last } of sectionsOf(file)) {
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const piece: Piece = {
      file,
      first,
      last,
      title,
      level,
      under: open.findLast((each) => each.level > 1)?.title,
      children: [],
    };
    (open.at(-1)?.children ?? tops).push(piece);
    open.push(piece);
    const end = lastLineOf(file, first, last);
    for (const each of open) each.last = end;
  }
  return tops;
});

/** A file's only top heading, unless text comes before it. Without what it heads there would be no file. */
export function titleOf(file: TextFile): Piece | undefined {
  const [top, ...others] = outlineOf(file);
  const hasPreamble = top && top.level > 1 && blocksIn(file, 1, top.first - 1).some(({ kind }) => kind === "other");
  return others.length > 0 || hasPreamble ? undefined : top;
}

const dateOf = ({ file, first }: Piece): string | undefined => DATE.exec(file.line(first))?.[0];
const sortable = (date = ""): string => (date.match(/\d+/g) ?? []).map((part) => part.padStart(2, "0")).join("");

/** Ever longer runs from the old end of some entries, each holding the one before. The newest entry always stays. */
function runsOf(entries: readonly Piece[]): Piece[] {
  const dates = entries.flatMap((entry) => dateOf(entry) ?? []);
  const oldestFirst = sortable(dates[0]) > sortable(dates.at(-1)) ? entries.toReversed() : entries;
  const [oldest] = oldestFirst as [Piece];
  const step = Math.ceil(entries.length / MOST_RUNS);
  let run: Piece[] = [];
  for (let index = (entries.length - 2) % step; index < entries.length - 1; index += step) {
    const newest = oldestFirst[index] as Piece;
    const [from, to] = [dateOf(oldest), dateOf(newest)];
    const title = from && to ? `Entries from ${from} to ${to}` : "Earlier entries";
    const [first, last] = [Math.min(oldest.first, newest.first), Math.max(oldest.last, newest.last)];
    run = [{ ...oldest, first, last, title, isRun: true, children: run }];
  }
  return run;
}

function itemsIn(file: TextFile, first: number, last: number): Piece[] {
  const blocks = blocksIn(file, first, lastLineOf(file, first, last));
  const start = blocks.findIndex(
    (block) => /^[-+*] /.test(file.line(block.first)) || DATE.test(file.line(block.first)),
  );
  return blocks
    .slice(start === -1 ? blocks.length : start)
    .filter(({ kind }) => kind !== "heading" && kind !== "frontmatter")
    .map((block) => ({ file, first: block.first, last: block.last, title: "", level: 0, children: [] }));
}

/** Dated sections that follow each other become runs, and so do the items of a long list. */
function withRuns(file: TextFile, first: number, last: number, sections: readonly Piece[]): Piece[] {
  const items = itemsIn(file, first, (sections[0]?.first ?? last + 1) - 1);
  const pieces = items.length < FEWEST_ENTRIES ? [] : runsOf(items);
  for (let start = 0; start < sections.length; ) {
    const undated = sections.slice(start).findIndex((section) => !dateOf(section));
    const length = undated === -1 ? sections.length - start : undated;
    if (length >= FEWEST_ENTRIES) {
      pieces.push(...runsOf(sections.slice(start, start + length)));
      start += length;
    } else {
      const section = sections[start++] as Piece;
      const body = (blocksIn(file, section.first, section.first)[0]?.last ?? section.first) + 1;
      pieces.push({ ...section, children: withRuns(file, body, section.last, section.children) });
    }
  }
  return pieces;
}

/** The pieces of a file that grows as a log, and so sheds its oldest entries. */
export function logOutlineOf(file: TextFile): Piece[] {
  return withRuns(file, 1, file.lineCount, outlineOf(file));
}

export function lengthOf({ file, first, last }: Piece): number {
  return file.offsetOf(last + 1) - file.offsetOf(first);
}

export function textOf({ file, first, last }: Piece): string {
  return file.text.slice(file.offsetOf(first), file.offsetOf(last + 1));
}

/** A heading as a reader sees it, without links, tags and marks of emphasis. */
export function plainTitle(title: string): string {
  return title
    .replace(/!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1")
    .replace(/`([^`]*)`|<\/?[a-z][^>]*>|\*+/gi, "$1")
    .trim();
}
