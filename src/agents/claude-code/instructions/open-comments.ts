import type { Span, TextFile } from "../../../files/text-file.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import { commentsIn, markdownOf, removedSpans, sentBody } from "./body.ts";

/** A comment on one line; one that opens a line; or an end at either edge of a line, which is no arrow. */
const MARKS = /<!--(?:(?!<!--).)*?-->|^[ \t]*(<!--)|(^[ \t]*-->|-->[ \t]*$)/gm;
/** The first line of a comment, and the indented lines that carry it on. */
const OWN_TEXT = /^[^\n]*\n?(?:[ \t]+\S[^\n]*\n?)*/;
const TEXT_LINE = /^(?![ \t]*<!--)[ \t]*\S/m;
const FENCE = /^[ \t]*(?:```|~~~)/gm;

/** Where the comments start that have no end of their own. One that is meant to hold others has a spare end. */
function unpairedStarts({ text }: TextFile): Set<number> {
  const open: number[] = [];
  for (const { 0: mark, 1: start, 2: end, index } of text.matchAll(MARKS)) {
    if (start) open.push(index + mark.length - start.length);
    if (end) open.pop();
  }
  return new Set(open);
}

/** Where the text starts that a comment takes with it on its way to a later comment, or to an arrow in a code block. */
function swallowedAt({ text }: TextFile, [start, end]: Span): number | undefined {
  const comment = text.slice(start, end);
  const own = OWN_TEXT.exec(comment)?.[0].length ?? 0;
  const endsInCode = (comment.match(FENCE)?.length ?? 0) % 2 === 1;
  const at = comment.slice(own, endsInCode ? undefined : comment.lastIndexOf("<!--")).search(TEXT_LINE);
  return at === -1 ? undefined : start + own + at;
}

/** The comments whose `-->` was forgotten, so that Claude Code drops the text up to the next one. */
export function openComments(file: TextFile): Omit<Problem, "agent">[] {
  const markdown = markdownOf(file);
  const comments = removedSpans(markdown).flatMap((span) => commentsIn(markdown, span));
  // A comment on one line takes no other text with it.
  if (!comments.some((span) => markdown.text.slice(...span).includes("\n"))) return [];
  const unpaired = unpairedStarts(markdown);
  return comments
    .filter(([start]) => unpaired.has(start))
    .flatMap(([start, end], index) => {
      const lost = swallowedAt(markdown, [start, end]);
      if (lost === undefined) return [];
      const [first, last] = [file.placeAt(lost).line, file.placeAt(end - 1).line];
      const lines = first === last ? `Line ${first} never reaches` : `Lines ${first}-${last} never reach`;
      const message: Message = (agents) => [
        `${sentBody(file).text === "" ? "None of this file reaches" : lines} ${agents}, because a comment is not closed`,
        `It runs on to the next -->, on line ${last}, and comments are not sent.`,
      ];
      const remedy = { text: "Write --> where the comment is meant to end." };
      return {
        kind: "altered-text",
        at: file.placeAt(start),
        endLine: last,
        subject: `open comment ${index + 1}`,
        message,
        remedy,
      };
    });
}
