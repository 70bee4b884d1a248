import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Block, blocksOf } from "../../parse/markdown-blocks.ts";
import { sectionsOf } from "../../parse/markdown-sections.ts";

/** Lines that could move as one: a section with its subsections, a passage under a bold label, or a log's oldest entries. */
export interface Piece {
  file: TextFile;
  first: number;
  last: number;
  title: string;
  /** Of its heading. 0 where it has none. */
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
/** Bold words that open a paragraph as a heading would: `**Routers**:` or `**Routers:**`. */
const LABEL = /^\*\*([^*]{2,80}?)(?:[:：]\*\*|\*\*\s*(?:[:：(（]|$))/;
/** More characters than this under a file's title are its body, and no mere introduction. */
const LONGEST_INTRODUCTION = 4000;
const INLINE_LINK = /!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g;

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

/** The last of these lines that belongs to their section. */
export function lastLineOf(file: TextFile, first: number, last: number): number {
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

/** The outermost sections below a file's title. */
export function topSectionsOf(file: TextFile): readonly Piece[] {
  return titleOf(file)?.children ?? outlineOf(file);
}

/** A long text before a file's first section, divided at its bold labels. Without labels, all but its first block is one passage. */
export function passagesOf(file: TextFile): Piece[] {
  const title = titleOf(file);
  const end = topSectionsOf(file)[0]?.first ?? file.lineCount + 1;
  if (file.offsetOf(end) <= LONGEST_INTRODUCTION) return [];
  const blocks = blocksIn(file, 1, end - 1).filter(({ kind }) => kind === "other");
  const starts = blocks.flatMap(({ first }) => {
    const label = LABEL.exec(file.line(first))?.[1];
    return label ? { title: label, first } : [];
  });
  if (starts.length === 0 && title && blocks[1])
    starts.push({ title: `More on ${title.title}`, first: blocks[1].first });
  return starts.map((start, index) => {
    const last = lastLineOf(file, start.first, (starts[index + 1]?.first ?? end) - 1);
    return { ...start, file, last, level: 0, children: [] };
  });
}

export function* eachPiece(pieces: readonly Piece[]): Generator<Piece> {
  for (const piece of pieces) {
    yield piece;
    yield* eachPiece(piece.children);
  }
}

export function holds({ first, last }: Piece, line: number): boolean {
  return first <= line && line <= last;
}

export function lengthOf({ file, first, last }: Piece): number {
  return file.offsetOf(last + 1) - file.offsetOf(first);
}

export function textOf({ file, first, last }: Piece): string {
  return file.text.slice(file.offsetOf(first), file.offsetOf(last + 1));
}

/** A heading with only the words of its links, and without HTML tags. Code spans are stepped over. */
export function withoutLinks(title: string): string {
  return title
    .replace(INLINE_LINK, "$1")
    .replace(/(`[^`]*`)|<([a-z]+:[^\s<>]*)>|<\/?[a-z][^>]*>/gi, "$1$2")
    .trim();
}

/** A heading as a reader sees it. */
export function plainTitle(title: string): string {
  return withoutLinks(title)
    .replace(/`([^`]*)`|\b_{1,2}([^_]+)_{1,2}\b|\*+/g, "$1$2")
    .trim();
}
