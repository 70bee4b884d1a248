import type { Nodes } from "mdast";
import { lazyLibrary } from "../base/built.ts";
import { cached, oncePer } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { Span, TextFile } from "../files/text-file.ts";
import { type Block, blocksOf, textOfBlock } from "./markdown-blocks.ts";

const remark = lazyLibrary<typeof import("./remark.ts")>("remark");

/** remark can take minutes on a long run of emphasis marks, so a longer block goes to it in pieces. */
const MAX_PIECE_LENGTH = 4000;

/** A node with no children, such as "text", "inlineCode", "code" or "html", and where it is in the file. */
export interface Leaf {
  type: Nodes["type"];
  span: Span;
}

function collect(node: Nodes, base: number, leaves: Leaf[]): void {
  if ("children" in node) {
    for (const inner of node.children) collect(inner, base, leaves);
  } else if (node.position) {
    const { start, end } = node.position;
    leaves.push({ type: node.type, span: [base + (start.offset ?? 0), base + (end.offset ?? 0)] });
  }
}

const workOn = oncePer((_: TextFile) => ({ characters: 0, marks: 0, leaves: new Map<Block, Leaf[]>() }));

/** Charges a text to its file, and says whether the file can still afford it. */
function mayParse(file: TextFile, text: string): boolean {
  const work = workOn(file);
  work.characters += text.length;
  if (work.characters <= LIMITS.markdownCharacters) {
    work.marks += text.match(/[*_[\]>]|[-+.)](?= +[-+\d])/g)?.length ?? 0;
    if (work.marks <= LIMITS.markdownMarks) return true;
  }
  const limits = `${number(LIMITS.markdownCharacters)} characters or ${number(LIMITS.markdownMarks)} marks`;
  file.gaps.set("markdown", `over ${limits} of it need a full Markdown parser`);
  return false;
}

/** What is inside a block. This loads remark, so call it only when the inside decides an answer. */
export function leavesOf(file: TextFile, block: Block): Leaf[] {
  return cached(workOn(file).leaves, block, () => parseBlock(file, block));
}

function parseBlock(file: TextFile, block: Block): Leaf[] {
  const leaves: Leaf[] = [];
  const text = textOfBlock(file, block);
  // As code, it sets off no rule.
  if (!mayParse(file, text))
    return [{ type: "code", span: [file.offsetOf(block.first), file.offsetOf(block.last + 1)] }];
  // remark drops a leading BOM without counting it.
  for (let start = Number(text.startsWith("\uFEFF")); start < text.length; ) {
    const piece = text.slice(start, start + MAX_PIECE_LENGTH);
    const length = start + piece.length < text.length ? piece.lastIndexOf("\n") + 1 || piece.length : piece.length;
    collect(remark().parseMarkdown(piece.slice(0, length)), file.offsetOf(block.first) + start, leaves);
    start += length;
  }
  return leaves;
}

/** Whether an offset lies in a code block or span. */
export function isInCode(file: TextFile, offset: number): boolean {
  const { line } = file.placeAt(offset);
  const block = blocksOf(file).find(({ first, last }) => first <= line && line <= last);
  if (!block || block.kind === "frontmatter" || block.kind === "comment") return false;
  if (block.kind === "code") return true;
  if (!/`|~~~| {4}|\t/.test(file.text.slice(file.offsetOf(block.first), offset))) return false;
  return leavesOf(file, block).some(({ type, span }) => /code/i.test(type) && span[0] <= offset && offset < span[1]);
}
