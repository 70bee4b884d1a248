import { groupBy } from "../../base/collections.ts";
import type { LineRange, TextFile } from "../../files/text-file.ts";
import { type Block, blocksOf, textOfBlock } from "../../parse/markdown-blocks.ts";
import { isInCode } from "../../parse/markdown-tree.ts";
import { eachPiece, holds, outlineOf, type Piece, passagesOf, plainTitle, titleOf } from "./pieces.ts";

const KEEP = /<!--\s*agent-budget-keep\b/g;
const MARKER = /^ {0,3}<!--.*?(?<![a-z])(begin|start|end)(?![a-z]).*-->\s*$/i;
const GENERATED = /<!--[^>]{0,300}?(?:auto-?generated|generated (?:by|from|file)|do not edit)/i;
const TAG_LINE = /^ {0,3}<(\/?)([a-z][\w-]*)(?:\s[^<>]*)?>/i;
const NOTE = /^ {0,3}\[([^[\]\n]{1,200})\]:|\[([^[\]\n]{1,200})\]/gm;

export const normalHeading = (heading: string): string => plainTitle(heading.replace(/^\s*#+\s/, "")).toLowerCase();

/** The sections that the author or the command line asks to keep, with their subsections. */
function keptRanges(file: TextFile, headings: readonly string[]): LineRange[] {
  const sections = [...eachPiece(outlineOf(file))];
  const marked = [...file.text.matchAll(KEEP)]
    .filter(({ index }) => !isInCode(file, index))
    .flatMap(({ index }) => {
      const { line } = file.placeAt(index);
      const at = sections.findLastIndex(({ first }) => first <= line);
      // A mark that stands right above a heading may well be meant for it.
      const below = sections[at + 1]?.first === line + 1 && line > (sections[at]?.first ?? -2) + 2;
      return sections.slice(Math.max(0, at), at + (below ? 2 : 1));
    });
  const named = [...sections, ...passagesOf(file)].filter(({ title }) => headings.includes(normalHeading(title)));
  return [...marked, ...named].map(({ first, last }) => [first, last]);
}

/** What stands between a tool's BEGIN and END comments is written anew by that tool. */
function managedRanges(file: TextFile): LineRange[] {
  const ranges: LineRange[] = [];
  const open: number[] = [];
  for (const { kind, first } of blocksOf(file)) {
    const word = kind === "comment" ? MARKER.exec(file.line(first))?.[1]?.toLowerCase() : undefined;
    if (word && word !== "end") open.push(first);
    else if (word && open.length) ranges.push([open.pop() ?? first, first]);
  }
  return ranges;
}

/** Lines that must stay in one file. With `definition`, the others may leave as long as that line stays. */
interface Tie {
  lines: number[];
  definition?: number;
}

const proseOf = (file: TextFile): Block[] =>
  blocksOf(file).filter(({ kind }) => kind === "other" || kind === "heading");

/** Each HTML tag that opens a line, with its closing tag. */
function tagTies(file: TextFile): Tie[] {
  const ties: Tie[] = [];
  const open: { name: string; line: number }[] = [];
  for (const block of file.text.includes("</") ? proseOf(file) : []) {
    for (let line = block.first; line <= block.last; line++) {
      const [, isClosing, name = ""] = TAG_LINE.exec(file.line(line)) ?? [];
      if (name && !isClosing && !file.line(line).includes(`</${name}>`)) open.push({ name, line });
      const index = isClosing ? open.findLastIndex((tag) => tag.name === name) : -1;
      if (index !== -1) ties.push({ lines: [open.splice(index)[0]?.line ?? line, line] });
    }
  }
  return ties;
}

/** Each footnote or link definition, with its uses. */
function noteTies(file: TextFile): Tie[] {
  const notes = (file.text.includes("]:") ? proseOf(file) : []).flatMap((block) =>
    [...textOfBlock(file, block).matchAll(NOTE)].map(({ 1: defined, 2: used = "", index }) => ({
      label: (defined ?? used).toLowerCase(),
      line: file.placeAt(file.offsetOf(block.first) + index).line,
      isDefinition: defined !== undefined,
    })),
  );
  return [...groupBy(notes, ({ label }) => label)].flatMap(([label, all]) => {
    const definition = all.find(({ isDefinition }) => isDefinition)?.line;
    const lines = all.map(({ line }) => line);
    if (!definition) return [];
    // Moved text gets a copy of a link's definition, but not of a footnote.
    return label.startsWith("^") ? { lines } : { lines, definition };
  });
}

function breaks(piece: Piece, { lines, definition }: Tie): boolean {
  const taken = lines.filter((line) => holds(piece, line));
  return taken.length < lines.length && (definition ? taken.includes(definition) : taken.length > 0);
}

/** Whether a tool writes the whole file, so that an edit of it would not last. */
export function isGenerated(file: TextFile): boolean {
  const [first] = blocksOf(file).filter(({ kind }) => kind !== "frontmatter");
  const text = first?.kind === "comment" ? textOfBlock(file, first) : "";
  return GENERATED.test(text) && !MARKER.test(text.trimEnd());
}

/** Gives a test for the pieces of a file that must stay where they are. `keep` holds normalised headings. */
export function pinsOf(file: TextFile, keep: readonly string[]): (piece: Piece) => boolean {
  const ranges = [...keptRanges(file, keep), ...managedRanges(file)];
  const ties = [...tagTies(file), ...noteTies(file)];
  const title = titleOf(file);
  return (piece) =>
    piece.first === title?.first ||
    ranges.some(([first, last]) => first <= piece.last && piece.first <= last) ||
    ties.some((tie) => breaks(piece, tie));
}
