import { maxBy, sum } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { TITLES } from "./contents.ts";
import { blocksIn, DATE, lastLineOf, lengthOf, outlineOf, type Piece, textOf, titleOf } from "./pieces.ts";

/** With fewer entries than this in a row, they are topics and no log. */
const FEWEST = { dated: 4, undated: 12 };
/** A shorter list without dates says one thing, and must not be parted. */
const SHORTEST_UNDATED_LIST = 4000;
/** How many lengths of a run are weighed. */
const MOST_RUNS = 48;

/** The first date in a text as a number that sorts, or 0. */
function dayIn(text: string): number {
  const [year = 0, month = 0, day = 0] = DATE.exec(text)?.[0].match(/\d+/g)?.map(Number) ?? [];
  return year * 10_000 + month * 100 + day;
}

const headOf = ({ file, first }: Piece): string => file.line(first);
const isDated = (entry: Piece): boolean => DATE.test(headOf(entry));
const dayOf = (entry: Piece): number => dayIn(isDated(entry) ? headOf(entry) : textOf(entry));

/** A section that says what holds now, such as who the user is. It does not age. */
export function isStanding(section: Piece): boolean {
  return TITLES.standing.test(section.title) && !dayIn(section.title.slice(0, 12));
}

/** Agents file some entries out of order, so the two halves decide which end is the old one. */
function oldestFirst(entries: readonly Piece[]): readonly Piece[] {
  const days = entries.map(dayOf).filter(Boolean);
  const half = days.length >> 1;
  const isNewestFirst = sum(days.slice(0, half), Number) > sum(days.slice(days.length - half), Number);
  return isNewestFirst ? entries.toReversed() : entries;
}

function titleOfRun(entries: readonly Piece[]): string {
  if (!entries.every(isDated)) return "Earlier entries";
  const dateAt = (sign: number) => DATE.exec(headOf(maxBy(entries, (each) => sign * dayOf(each)) as Piece))?.[0];
  return `Entries from ${dateAt(-1)} to ${dateAt(1)}`;
}

/** Ever longer runs from the old end of some entries, each holding the one before. The newest entry always stays. */
function runsOf(entries: readonly Piece[], under: string | undefined): Piece[] {
  const ordered = oldestFirst(entries);
  const newest = entries.every(isDated) ? maxBy(ordered.slice(ordered.length >> 1).reverse(), dayOf) : ordered.at(-1);
  const most = ordered.indexOf(newest as Piece);
  const step = Math.ceil(most / MOST_RUNS);
  let run: Piece[] = [];
  for (let length = most % step || step; length <= most; length += step) {
    const [from, to] = [ordered[0], ordered[length - 1]] as [Piece, Piece];
    const [first, last] = [Math.min(from.first, to.first), Math.max(from.last, to.last)];
    run = [{ ...from, first, last, title: titleOfRun(ordered.slice(0, length)), under, isRun: true, children: run }];
  }
  return run;
}

/** The items of a list between two lines, if it is a log. */
function logItemsIn(file: TextFile, first: number, last: number): Piece[] {
  const blocks = blocksIn(file, first, lastLineOf(file, first, last))
    .filter(({ kind }) => kind !== "heading" && kind !== "frontmatter")
    .map((block): Piece => ({ file, first: block.first, last: block.last, title: "", level: 0, children: [] }));
  const start = blocks.findIndex((block) => /^[-+*] /.test(headOf(block)) || isDated(block));
  const items = start === -1 ? [] : blocks.slice(start);
  const isLog = items.filter(isDated).length > items.length / 2 || sum(items, lengthOf) >= SHORTEST_UNDATED_LIST;
  return isLog && items.length >= FEWEST.dated ? items : [];
}

/** How many sections from `start` on pass a test. */
function streak(sections: readonly Piece[], start: number, passes: (section: Piece, index: number) => boolean): number {
  let end = start;
  while (end < sections.length && passes(sections[end] as Piece, end)) end++;
  return end - start;
}

/** The pieces of a file that grows as a log, and so sheds its oldest entries. A section that is pinned ends a run. */
export function logOutlineOf(file: TextFile, isPinned: (piece: Piece) => boolean): Piece[] {
  const isEntry = (section: Piece): boolean => !isPinned(section) && !isStanding(section);
  const entriesAt = (sections: readonly Piece[], start: number): Piece[] => {
    const datedAt = (index: number): number => streak(sections, index, (each) => isDated(each) && isEntry(each));
    const undated = streak(sections, start, (each, index) => isEntry(each) && datedAt(index) < FEWEST.dated);
    const length = datedAt(start) >= FEWEST.dated ? datedAt(start) : undated >= FEWEST.undated ? undated : 0;
    return sections.slice(start, start + length);
  };
  const piecesIn = (
    { first, last, children: sections }: Pick<Piece, "first" | "last" | "children">,
    under?: string,
  ) => {
    const items = logItemsIn(file, first, (sections[0]?.first ?? last + 1) - 1);
    const pieces: Piece[] = items.length ? runsOf(items, under) : [];
    for (let start = 0; start < sections.length; ) {
      const [entries, section] = [entriesAt(sections, start), sections[start] as Piece];
      const name = section === titleOf(file) ? undefined : section.title;
      pieces.push(...(entries.length ? runsOf(entries, under) : [{ ...section, children: piecesIn(section, name) }]));
      start += entries.length || 1;
    }
    return pieces;
  };
  return piecesIn({ first: 1, last: file.lineCount, children: [...outlineOf(file)] });
}
