import { oncePer } from "../base/collections.ts";
import { indentOf, type TextFile } from "../files/text-file.ts";
import { frontmatterOf } from "./frontmatter.ts";

/** A top-level block. Each item of a top-level list is one block of kind "other". */
export interface Block {
  kind: "frontmatter" | "heading" | "code" | "comment" | "other";
  first: number;
  last: number;
}

/** Most lines do, and then they open no block but a paragraph. */
const STARTS_PLAINLY = /^[^-\s+*_`~#<>\d]/;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})/;
const CLOSING_FENCE = /^ {0,3}(`+|~+)[ \t]*$/;
const ATX_HEADING = /^ {0,3}#{1,6}(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
const RULER = /^ {0,3}([-*_])[ \t]*\1[ \t]*\1/;
const LIST_MARKER = /^( {0,3}(?:[-+*]|\d{1,9}[.)]))( +|\t|$)/;
const PARAGRAPH_BREAKING_ITEM = /^ {0,3}(?:[-+*]|1[.)])[ \t]+\S/;
const QUOTE = /^ {0,3}> ?/;
const ANY_HTML = /^ {0,3}</;
const COMMENT = /^ {0,3}<!--/;
const RAW_HTML = /^ {0,3}<(?:pre|script|style|textarea)(?:[\s>]|$)/i;
const RAW_HTML_END = /<\/(?:pre|script|style|textarea)>/i;
const BLOCK_HTML =
  /^ {0,3}<\/?(?:article|aside|blockquote|center|details|div|dl|figure|footer|h[1-6]|header|hr|li|main|nav|ol|p|section|summary|table|tbody|td|th|thead|tr|ul)(?:[\s>]|\/>|$)/i;
const LONE_TAG = /^ {0,3}<\/?[A-Za-z][A-Za-z0-9-]*(?:\s[^<>]*|\/)?>\s*$/;
/** Lists and quotes nested deeper than this are taken to end in a paragraph. */
const MAX_NESTING = 8;

const isBlank = (line: string): boolean => line === "" || /^[ \t]+$/.test(line);
const isRuler = (line: string): boolean => RULER.test(line) && new Set(line.replace(/[ \t]/g, "")).size === 1;
const expandTabs = (line: string): string =>
  line.includes("\t") ? line.replace(/^[ \t]+/, (indent) => indent.replace(/ {4}| {0,3}\t/g, "    ")) : line;

function endsParagraph(line: string): boolean {
  if (STARTS_PLAINLY.test(line)) return false;
  return (
    isBlank(line) ||
    isRuler(line) ||
    [PARAGRAPH_BREAKING_ITEM, FENCE, ATX_HEADING, QUOTE].some((start) => start.test(line)) ||
    (ANY_HTML.test(line) && [COMMENT, RAW_HTML, BLOCK_HTML].some((start) => start.test(line)))
  );
}

/** Takes lines one at a time and says which block each belongs to. Lists and quotes hold a scanner of their own. */
class Scanner {
  readonly blocks: Block[] = [];
  readonly #depth: number;
  /** Offers a line to the open block, and says whether it took it. */
  #continue: ((line: string) => boolean) | undefined;
  /** Unset where the open block cannot hold one. */
  #isInParagraph: (() => boolean) | undefined;

  constructor(depth: number) {
    this.#depth = depth;
  }

  add(written: string, number: number): void {
    const line = expandTabs(written);
    if (this.#continue?.(line)) {
      if (!isBlank(line)) (this.blocks.at(-1) as Block).last = number;
      return;
    }
    this.#close();
    if (!isBlank(line)) this.blocks.push({ kind: this.#open(line), first: number, last: number });
  }

  #close(): true {
    this.#continue = undefined;
    this.#isInParagraph = undefined;
    return true;
  }

  #open(line: string): Block["kind"] {
    if (STARTS_PLAINLY.test(line)) return this.#openParagraph();
    const item = LIST_MARKER.exec(line);
    if (item) return isRuler(line) ? "other" : this.#openItem(line, item[1] ?? "", item[2] ?? "");
    if (ATX_HEADING.test(line)) return "heading";
    if (line.startsWith("    ")) {
      this.#continue = (next) => isBlank(next) || next.startsWith("    ");
      return "code";
    }
    const fence = FENCE.exec(line)?.[1];
    if (fence) {
      this.#continue = (next) => !CLOSING_FENCE.exec(next)?.[1]?.startsWith(fence) || this.#close();
      return "code";
    }
    if (ANY_HTML.test(line)) return this.#openHtml(line);
    if (isRuler(line)) return "other";
    if (!QUOTE.test(line)) return this.#openParagraph();
    return this.#openContainer(line.replace(QUOTE, ""), (next) =>
      QUOTE.test(next) ? next.replace(QUOTE, "") : undefined,
    );
  }

  #until(end: RegExp, first: string): void {
    if (!end.test(first)) this.#continue = (next) => !end.test(next) || this.#close();
  }

  #openHtml(line: string): Block["kind"] {
    if (COMMENT.test(line)) {
      this.#until(/-->/, line);
      return "comment";
    }
    if (RAW_HTML.test(line)) this.#until(RAW_HTML_END, line);
    else if (LONE_TAG.test(line) || BLOCK_HTML.test(line)) this.#continue = (next) => !isBlank(next);
    else this.#openParagraph();
    return "other";
  }

  #openParagraph(): "other" {
    this.#isInParagraph = () => true;
    this.#continue = (next) => {
      if (!UNDERLINE.test(next)) return !endsParagraph(next);
      (this.blocks.at(-1) as Block).kind = "heading";
      return this.#close();
    };
    return "other";
  }

  #openItem(line: string, marker: string, gap: string): "other" {
    const isEmpty = isBlank(line.slice(marker.length));
    const skipped = marker.length + (isEmpty || gap.length > 4 ? 1 : gap.length);
    const width = gap === "\t" ? marker.length + 4 - (marker.length % 4) : skipped;
    return this.#openContainer(line.slice(skipped), (next) =>
      isBlank(next) || indentOf(next) >= width ? next.slice(width) : undefined,
    );
  }

  /** `inside` gives a line without the container's prefix, or nothing if it lacks that prefix. */
  #openContainer(first: string, inside: (line: string) => string | undefined): "other" {
    // What is inside matters only where plain text follows without the prefix, which is rare.
    const unscanned = [first];
    let inner: Scanner | undefined;
    const isInParagraph = (): boolean => {
      if (this.#depth >= MAX_NESTING) return true;
      inner ??= new Scanner(this.#depth + 1);
      for (const line of unscanned.splice(0)) inner.add(line, 0);
      return inner.#isInParagraph?.() ?? false;
    };
    this.#isInParagraph = isInParagraph;
    this.#continue = (next) => {
      const rest = inside(next);
      if (rest === undefined) return !LIST_MARKER.test(next) && !endsParagraph(next) && isInParagraph();
      unscanned.push(rest);
      return true;
    };
    return "other";
  }
}

/** Cuts a file into top-level blocks in one linear pass. A full parser takes seconds a megabyte. */
export const blocksOf = oncePer((file: TextFile): readonly Block[] => {
  const scanner = new Scanner(0);
  const last = frontmatterOf(file)?.lastLine ?? 0;
  if (last) scanner.blocks.push({ kind: "frontmatter", first: 1, last });
  const { lineCount } = file;
  for (let line = last + 1; line <= lineCount; line++) {
    scanner.add(line === 1 ? file.line(1).replace(/^\uFEFF/, "") : file.line(line), line);
  }
  return scanner.blocks;
});

export function textOfBlock(file: TextFile, { first, last }: Block): string {
  return file.text.slice(file.offsetOf(first), file.offsetOf(last + 1));
}
