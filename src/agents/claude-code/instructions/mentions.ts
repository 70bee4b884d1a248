import { oncePer } from "../../../base/collections.ts";
import type { Place, Span, TextFile } from "../../../files/text-file.ts";
import { type Block, blocksOf, textOfBlock } from "../../../parse/markdown-blocks.ts";
import { leavesOf } from "../../../parse/markdown-tree.ts";
import { firstMentions } from "../../shared/import-bounds.ts";
import { commentsIn, markdownOf, spansAround } from "./body.ts";

/** An `@path` in running text. */
export interface Mention {
  at: Place;
  /** The path as Claude Code would take it. */
  path: string;
  /** False where the character before or after the `@` keeps it from being an import. */
  isImport: boolean;
}

const MENTION = /(?<![A-Za-z0-9\\@])@((?:\\ |[^\s\\]){1,1000})/g;
const HAS_MENTION = /(?<![A-Za-z0-9\\@])@[^\s\\]/;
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

/** The runs of plain text in a block, unless none can hold a mention. */
function textRuns(markdown: TextFile, block: Block): Span[] {
  const text = textOfBlock(markdown, block);
  if (block.kind === "code" || !HAS_MENTION.test(text)) return [];
  const whole: Span = [markdown.offsetOf(block.first), markdown.offsetOf(block.last + 1)];
  if (block.kind === "comment") return runsInHtml(markdown, whole);
  if (!MARKUP.test(text)) return [whole];
  const outsideCode = text.replace(SIMPLE_CODE_SPAN, " ");
  if (!outsideCode.includes("`") && !HAS_MENTION.test(outsideCode)) return [];
  return leavesOf(markdown, block).flatMap(({ type, span }) => {
    if (type === "html") return runsInHtml(markdown, span);
    return type === "text" ? [span] : [];
  });
}

function mentionsIn(file: TextFile, [start, end]: Span): Mention[] {
  const run = file.text.slice(start, end);
  return firstMentions(file, run.matchAll(MENTION)).map(({ 1: written = "", index }) => {
    const path = written.replace(/#.*/, "").replaceAll("\\ ", " ").replace(FORGIVEN_END, "");
    const isImport = /^\s?$/.test(run.charAt(index - 1)) && PATH_START.test(path);
    return { at: file.placeAt(start + index), path, isImport };
  });
}

/** The mentions outside code, comments and HTML blocks, in order. */
export const mentionsOf = oncePer((file: TextFile): Mention[] => {
  if (!HAS_MENTION.test(file.text)) return [];
  const markdown = markdownOf(file);
  const runs = blocksOf(markdown).flatMap((block) => textRuns(markdown, block));
  return firstMentions(
    file,
    runs.flatMap((run) => mentionsIn(file, run)),
  ).filter(({ path }) => path !== "");
});
