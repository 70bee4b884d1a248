import { oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import type { Span, TextFile } from "../../files/text-file.ts";
import { boundedMentions } from "../shared/import-bounds.ts";

/** A word that starts with `@`, outside backticks. */
export interface Mention {
  span: Span;
  /** Without the `@`. */
  written: string;
  /** False for a word that stays text because of its first character. */
  isImport: boolean;
}

/**
 * Gemini CLI knows no Markdown: code runs from some backticks to the next place with as many. It opens with the most
 * backticks that can be closed, be that by the second half of their own run.
 */
function codeSpans(text: string): Span[] {
  const runs = [...text.matchAll(/`+/g)].map(({ index, 0: { length } }) => ({ index, length, longestLater: 0 }));
  runs.reduceRight((longest, run) => {
    run.longestLater = longest;
    return Math.max(longest, run.length);
  }, 0);
  const spans: Span[] = [];
  let position = 0;
  for (const { index, length, longestLater } of runs) {
    for (position = Math.max(position, index); position < index + length; ) {
      const left = index + length - position;
      const width = Math.max(Math.min(left, longestLater), left >> 1);
      if (width === 0) break;
      const end = text.indexOf("`".repeat(width), position + width) + width;
      spans.push([position, end]);
      position = end;
    }
  }
  return spans;
}

export const mentionsOf = oncePer((file: TextFile): { mentions: Mention[]; unchecked: Unchecked[] } => {
  const { text } = file;
  const { mentions: words, unchecked } = boundedMentions(file, text.matchAll(/(?<![^ \t\r\n])@[^ \t\r\n]+/g));
  const code = words.length ? codeSpans(text) : [];
  let next = 0;
  const mentions = words.flatMap(({ index, 0: word }): Mention[] => {
    while ((code[next]?.[1] ?? Infinity) <= index) next++;
    if ((code[next]?.[0] ?? Infinity) <= index) return [];
    return [{ span: [index, index + word.length], written: word.slice(1), isImport: /^@[./A-Za-z]/.test(word) }];
  });
  return { mentions, unchecked };
});
