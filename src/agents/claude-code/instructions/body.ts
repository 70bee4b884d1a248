import { oncePer } from "../../../base/collections.ts";
import { type Span, TextFile } from "../../../files/text-file.ts";
import { blocksOf } from "../../../parse/markdown-blocks.ts";
import { leadingBlock } from "./frontmatter.ts";

/** What Claude Code keeps of an instruction file. */
export interface Body {
  text: string;
  kept: readonly Span[];
  /** CRLF becomes LF in a file that had a comment removed. */
  losesCr: boolean;
}

/** The file with newlines in place of its frontmatter, so that offsets hold and lines do not. */
export const markdownOf = oncePer((file: TextFile): TextFile => {
  const end = leadingBlock(file)?.bodyStart;
  if (end === undefined) {
    // A BOM stays, and keeps line 1 from opening a comment or a fence. A no-break space does the same in our parser.
    return file.text.startsWith("\uFEFF") ? new TextFile(file.path, `\u00A0${file.text.slice(1)}`) : file;
  }
  const start = end + file.text.slice(end).search(/\S|$/);
  return new TextFile(file.path, "\n".repeat(start) + file.text.slice(start));
});

/** The closed comments in a part of a file. */
export function commentsIn(file: TextFile, [base, end]: Span): Span[] {
  const text = file.text.slice(base, end);
  const spans: Span[] = [];
  for (let start = text.indexOf("<!--"); start !== -1; ) {
    const close = text.indexOf("-->", start + "<!--".length);
    if (close === -1) break;
    spans.push([base + start, base + close + "-->".length]);
    start = text.indexOf("<!--", close);
  }
  return spans;
}

/** The parts of a span that lie between the holes, which come in order. */
export function spansAround([start, end]: Span, holes: readonly Span[]): Span[] {
  return [...holes, [end, end] as const].map(([from], index) => [holes[index - 1]?.[1] ?? start, from]);
}

/** A block of nothing but comments goes whole, with the blank lines after it. */
export const removedSpans = oncePer((markdown: TextFile): readonly Span[] => {
  if (!markdown.text.includes("<!--")) return [];
  return blocksOf(markdown).flatMap((block, index, blocks): Span[] => {
    if (block.kind !== "comment") return [];
    const whole: Span = [markdown.offsetOf(block.first), markdown.offsetOf(blocks[index + 1]?.first ?? Infinity)];
    const comments = commentsIn(markdown, whole);
    return spansAround(whole, comments).some((span) => markdown.text.slice(...span).trim()) ? comments : [whole];
  });
});

function trimmed(text: string, spans: readonly Span[]): Span[] {
  const hasText = (span: Span): boolean => /\S/.test(text.slice(...span));
  const inner = spans.slice(spans.findIndex(hasText), spans.findLastIndex(hasText) + 1);
  return inner.map(([start, end], index) => {
    const part = text.slice(start, end);
    return [
      index === 0 ? end - part.trimStart().length : start,
      index === inner.length - 1 ? start + part.trimEnd().length : end,
    ];
  });
}

/** A file without its frontmatter, its block comments and the whitespace around it. */
export const sentBody = oncePer((file: TextFile): Body => {
  const markdown = markdownOf(file);
  const removed = removedSpans(markdown);
  const kept = trimmed(markdown.text, spansAround([0, file.text.length], removed));
  const text = kept.map((span) => file.text.slice(...span)).join("");
  const losesCr = removed.length > 0;
  return { text: losesCr ? text.replaceAll("\r\n", "\n") : text, kept, losesCr };
});

/** The parts of the file that give the first `length` units of its body. */
export function headSpans(file: TextFile, length: number): Span[] {
  const { kept, losesCr } = sentBody(file);
  const spans: Span[] = [];
  let left = length;
  for (const [start, end] of kept) {
    let at = start;
    for (; at < end && left > 0; at++) if (!(losesCr && file.text.startsWith("\r\n", at))) left--;
    if (at > start) spans.push([start, at]);
  }
  return spans;
}
