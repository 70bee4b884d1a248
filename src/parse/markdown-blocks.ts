import { oncePer } from "../base/collections.ts";
import type { TextFile } from "../files/text-file.ts";
import { frontmatterOf } from "./frontmatter.ts";

/** A top-level block. Each item of a top-level list is one block of kind "other". */
export interface Block {
  kind: "frontmatter" | "heading" | "code" | "comment" | "other";
  first: number;
  last: number;
}

const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})/;
const ATX_HEADING = /^ {0,3}#{1,6}(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const RULER = /^ {0,3}([-*_])[ \t]*\1[ \t]*\1/;
const LIST_MARKER = /^( {0,3}(?:[-+*]|\d{1,9}[.)]))( +|\t|$)/;
const PARAGRAPH_BREAKING_ITEM = /^ {0,3}(?:[-+*]|1[.)])[ \t]+\S/;
const QUOTE = /^ {0,3}> ?/;
const COMMENT = /^ {0,3}<!--/;
const RAW_HTML = /^ {0,3}<(?:pre|script|style|textarea)(?:[\s>]|$)/i;
const RAW_HTML_END = /<\/(?:pre|script|style|textarea)>/i;
const BLOCK_HTML =
  /^ {0,3}<\/?(?:article|aside|blockquote|center|details|div|dl|figure|footer|h[1-6]|header|hr|li|main|nav|ol|p|section|summary|table|tbody|td|th|thead|tr|ul)(?:[\s>]|\/>|$)/i;
const LONE_TAG = /^ {0,3}<\/?[A-Za-z][A-Za-z0-9-]*(?:\s[^<>]*|\/)?>\s*$/;
/** Lists and quotes nested deeper than this are taken to end in a paragraph. */
const MAX_NESTING = 8;

const isBlank = (line: string): boolean => /^[ \t]*$/.test(line);
const isRuler = (line: string): boolean => RULER.test(line) && new Set(line.replace(/[ \t]/g, "")).size === 1;
const indentOf = (line: string): number => line.search(/[^ ]|$/);
const expandTabs = (line: string): string =>
  line.replace(/^[ \t]+/, (indent) => indent.replace(/ {4}| {0,3}\t/g, "    "));

function endsParagraph(line: string): boolean {
  const starts = [FENCE, ATX_HEADING, QUOTE, COMMENT, RAW_HTML, BLOCK_HTML, PARAGRAPH_BREAKING_ITEM];
  return isBlank(line) || isRuler(line) || starts.some((start) => start.test(line));
}

/** Takes lines one at a time and says which block each belongs to. Lists and quotes hold a scanner of their own. */
class Scanner {
  readonly blocks: Block[] = [];
  readonly #depth: number;
  /** Offers a line to the open block, and says whether it took it. */
  #continue: ((line: string) => boolean) | undefined;
  #isInParagraph: () => boolean = () => false;

  constructor(depth: number) {
    this.#depth = depth;
  }

  add(written: string, number: number): void {
    const line = expandTabs(written);
    const open = this.blocks.at(-1);
    if (open && this.#continue?.(line)) {
      if (!isBlank(line)) open.last = number;
      return;
    }
    this.#close();
    if (!isBlank(line)) this.blocks.push({ kind: this.#open(line), first: number, last: number });
  }

  #close(): true {
    this.#continue = undefined;
    this.#isInParagraph = () => false;
    return true;
  }

  #open(line: string): Block["kind"] {
    const fence = FENCE.exec(line)?.[1];
    const item = LIST_MARKER.exec(line);
    if (indentOf(line) >= 4) {
      this.#continue = (next) => isBlank(next) || indentOf(next) >= 4;
      return "code";
    }
    if (fence) {
      this.#until(new RegExp(`^ {0,3}${fence[0]}{${fence.length},}[ \\t]*$`));
      return "code";
    }
    if (ATX_HEADING.test(line)) return "heading";
    if (COMMENT.test(line)) {
      if (!line.includes("-->")) this.#until(/-->/);
      return "comment";
    }
    if (isRuler(line)) return "other";
    if (item) this.#openItem(line, item);
    else if (QUOTE.test(line))
      this.#openContainer(line.replace(QUOTE, ""), (next) => (QUOTE.test(next) ? next.replace(QUOTE, "") : undefined));
    else if (RAW_HTML.test(line)) RAW_HTML_END.test(line) || this.#until(RAW_HTML_END);
    else if (BLOCK_HTML.test(line) || LONE_TAG.test(line)) this.#continue = (next) => !isBlank(next);
    else this.#openParagraph();
    return "other";
  }

  #until(end: RegExp): void {
    this.#continue = (next) => !end.test(next) || this.#close();
  }

  #openParagraph(): void {
    this.#isInParagraph = () => true;
    this.#continue = (next) => {
      if (!UNDERLINE.test(next)) return !endsParagraph(next);
      (this.blocks.at(-1) as Block).kind = "heading";
      return this.#close();
    };
  }

  #openItem(line: string, [, marker = "", gap = ""]: RegExpExecArray): void {
    const isEmpty = isBlank(line.slice(marker.length));
    const skipped = marker.length + (isEmpty || gap.length > 4 ? 1 : gap.length);
    const width = gap === "\t" ? marker.length + 4 - (marker.length % 4) : skipped;
    this.#openContainer(line.slice(skipped), (next) =>
      isBlank(next) || indentOf(next) >= width ? next.slice(width) : undefined,
    );
  }

  /** `inside` gives a line without the container's prefix, or nothing if it lacks that prefix. */
  #openContainer(first: string, inside: (line: string) => string | undefined): void {
    const inner = this.#depth < MAX_NESTING ? new Scanner(this.#depth + 1) : undefined;
    inner?.add(first, 0);
    this.#isInParagraph = () => !inner || inner.#isInParagraph();
    this.#continue = (next) => {
      const rest = inside(next);
      if (rest === undefined) return this.#isInParagraph() && !endsParagraph(next) && !LIST_MARKER.test(next);
      inner?.add(rest, 0);
      return true;
    };
  }
}

/** Cuts a file into top-level blocks in one linear pass. A full parser takes seconds a megabyte. */
export const blocksOf = oncePer((file: TextFile): readonly Block[] => {
  const scanner = new Scanner(0);
  const last = frontmatterOf(file)?.lastLine ?? 0;
  if (last) scanner.blocks.push({ kind: "frontmatter", first: 1, last });
  for (let line = last + 1; line <= file.lineCount; line++) {
    scanner.add(line === 1 ? file.line(1).replace(/^\uFEFF/, "") : file.line(line), line);
  }
  return scanner.blocks;
});

export function textOfBlock(file: TextFile, { first, last }: Block): string {
  return file.text.slice(file.offsetOf(first), file.offsetOf(last + 1));
}
