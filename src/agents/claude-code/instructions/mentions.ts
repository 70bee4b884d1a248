import { cached, joined, oncePer } from "../../../base/collections.ts";
import type { Unchecked } from "../../../base/limits.ts";
import type { Place, Span, TextFile } from "../../../files/text-file.ts";
import { type Block, blocksOf, textOfBlock } from "../../../parse/markdown-blocks.ts";
import { type Leaf, leavesIn } from "../../../parse/markdown-tree.ts";
import { boundedMentions } from "../../shared/import-bounds.ts";
import { commentsIn, markdownOf, spansAround } from "./body.ts";

/** An `@path` in running text. */
export interface Mention {
  at: Place;
  endColumn: number;
  /** The path as Claude Code would take it. */
  path: string;
  /** False where the character before or after the `@` keeps it from being an import. */
  isImport: boolean;
}

/** A block with a mention. */
interface Mentioning {
  block: Block;
  hasMarkup: boolean;
  /** Where it needs the parser: its words after an `@`, in small letters, and whether one has a line to itself. */
  words: string[];
  standsAlone: boolean;
}

const MENTION = /(?<![A-Za-z0-9\\@])@((?:\\ |[^\s\\]){1,1000})/g;
const HAS_MENTION = /(?<![A-Za-z0-9\\@])@[^\s\\]/;
/** It looks ahead, so that a mention glued to the end of another is found too. */
const WORD = /@(?=((?:\\ |[^\s\\]){1,300}))/g;
const ALONE_ON_A_LINE = /^[ \t]*@\S+\.\w+[ \t\r]*$/m;
/** It starts as a path does, names a document, leaves its folder, or has letters that a disk may spell another way. */
const PATH_LIKE = /^[.~/"']|\.(?:md|markdown|txt|rst|adoc)|\.\.\/|^[\w.-]*[^\0-\x7F]/;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;
const FORGIVEN_END = /(?<![.,;:!?)\]])[.,;:!?)\]]+$/;
const SIMPLE_CODE_SPAN = /(?<![`\\])`[^`\n]+`(?!`)/g;
/** Anything that could split a block's text into runs, or make part of it code. */
const MARKUP = /[`*<>[\]]|\b_|_\b|^(?:[ \t]*[-+]|[ \t]*\d+[.)])?(?: {4}|\t)/m;

/** Of a piece of HTML, only the text between the comments counts, and only if it starts with one. */
function runsInHtml(markdown: TextFile, span: Span): Span[] {
  const comments = markdown.text
    .slice(...span)
    .trimStart()
    .startsWith("<!--")
    ? commentsIn(markdown, span)
    : [];
  return comments.length ? spansAround(span, comments) : [];
}

/** Whether only a full parser can tell which of the mentions in a block with markup are in plain text. */
function needsParser(text: string): boolean {
  const outsideCode = text.replace(SIMPLE_CODE_SPAN, " ");
  return outsideCode.includes("`") || HAS_MENTION.test(outsideCode);
}

/** The runs of plain text in a block. */
function textRuns(markdown: TextFile, { block, hasMarkup }: Mentioning, leaves: readonly Leaf[] = []): Span[] {
  if (!hasMarkup) {
    const whole: Span = [markdown.offsetOf(block.first), markdown.offsetOf(block.last + 1)];
    return block.kind === "comment" ? runsInHtml(markdown, whole) : [whole];
  }
  return leaves.flatMap(({ type, span }) => {
    if (type === "html") return runsInHtml(markdown, span);
    return type === "text" ? [span] : [];
  });
}

function* mentionsIn(file: TextFile, runs: readonly Span[]): Iterable<Mention> {
  for (const [start, end] of runs) {
    const run = file.text.slice(start, end);
    for (const { 1: written = "", index } of run.matchAll(MENTION)) {
      const path = written.replace(/#.*/, "").replaceAll("\\ ", " ").replace(FORGIVEN_END, "");
      const isImport = /^\s?$/.test(run.charAt(index - 1)) && PATH_START.test(path);
      const at = file.placeAt(start + index);
      yield { at, endColumn: at.column + 1 + written.replace(FORGIVEN_END, "").length, path, isImport };
    }
  }
}

interface Mentions {
  mentions: Mention[];
  unchecked: Unchecked[];
}

const mentioningBlocks = oncePer((markdown: TextFile): Mentioning[] =>
  blocksOf(markdown)
    .filter((block) => block.kind !== "code" && HAS_MENTION.test(textOfBlock(markdown, block)))
    .map((block) => {
      const text = textOfBlock(markdown, block);
      const hasMarkup = block.kind !== "comment" && MARKUP.test(text);
      const words = hasMarkup && needsParser(text) ? Array.from(text.matchAll(WORD), (match) => match[1] ?? "") : [];
      const standsAlone = words.length > 0 && ALONE_ON_A_LINE.test(text);
      return { block, hasMarkup, standsAlone, words: words.map((word) => word.replaceAll("\\ ", " ").toLowerCase()) };
    }),
);

const smallNames = oncePer((entries: readonly { name: string }[]) => entries.map(({ name }) => name.toLowerCase()));
const parsedMentions = oncePer((_: TextFile) => new Map<string, Mentions>());

/**
 * The mentions outside code, comments and HTML blocks, in order. Given the names beside the file, it spares the parser
 * the blocks whose mentions can be neither an import nor a try at one, such as handles and package names.
 */
export function mentionsOf(file: TextFile, beside?: readonly { name: string }[]): Mentions {
  if (!HAS_MENTION.test(file.text)) return { mentions: [], unchecked: [] };
  const markdown = markdownOf(file);
  const names = beside && smallNames(beside);
  const mayBePath = (word: string): boolean =>
    PATH_LIKE.test(word) || (names?.some((name) => word.startsWith(name)) ?? true);
  const blocks = mentioningBlocks(markdown);
  const marked = blocks
    .filter(({ standsAlone, words }) => standsAlone || words.some(mayBePath))
    .map(({ block }) => block);
  return cached(parsedMentions(file), marked.map(({ first }) => first).join(), () => {
    const parsed = leavesIn(markdown, marked);
    const runs = joined(blocks, (each) => textRuns(markdown, each, parsed.leaves.get(each.block)));
    const { mentions, unchecked } = boundedMentions(file, mentionsIn(file, runs));
    return { mentions: mentions.filter(({ path }) => path !== ""), unchecked: [...parsed.unchecked, ...unchecked] };
  });
}
