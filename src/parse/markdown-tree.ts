import type { Nodes } from "mdast";
import { lazyLibrary } from "../base/built.ts";
import { cached, oncePer } from "../base/collections.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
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

const parsedBlocks = oncePer((_: TextFile) => new Map<Block, Leaf[]>());

function parseBlock(file: TextFile, block: Block): Leaf[] {
  return cached(parsedBlocks(file), block, () => {
    const leaves: Leaf[] = [];
    const text = textOfBlock(file, block);
    // remark drops a leading BOM without counting it.
    for (let start = Number(text.startsWith("\uFEFF")); start < text.length; ) {
      const piece = text.slice(start, start + MAX_PIECE_LENGTH);
      const length = start + piece.length < text.length ? piece.lastIndexOf("\n") + 1 || piece.length : piece.length;
      collect(remark().parseMarkdown(piece.slice(0, length)), file.offsetOf(block.first) + start, leaves);
      start += length;
    }
    return leaves;
  });
}

/** As many of these blocks, from the first, as one file may send to remark. */
function affordable(file: TextFile, blocks: readonly Block[]): readonly Block[] {
  let [characters, marks] = [0, 0];
  const end = blocks.findIndex((block) => {
    const text = textOfBlock(file, block);
    characters += text.length;
    if (characters > LIMITS.markdownCharacters) return true;
    marks += text.match(/[*_[\]>]|[-+.)](?= +[-+\d])/g)?.length ?? 0;
    return marks > LIMITS.markdownMarks;
  });
  return end === -1 ? blocks : blocks.slice(0, end);
}

/**
 * What is inside some of a file's blocks. Those past our limit are left out, and `unchecked` says so.
 * This loads remark, so give it only the blocks whose inside decides an answer, all in one call.
 */
export function leavesIn(
  file: TextFile,
  blocks: readonly Block[],
): { leaves: Map<Block, Leaf[]>; unchecked: Unchecked[] } {
  const leaves = new Map(affordable(file, blocks).map((block) => [block, parseBlock(file, block)]));
  if (leaves.size === blocks.length) return { leaves, unchecked: [] };
  const limits = `${number(LIMITS.markdownCharacters)} characters or ${number(LIMITS.markdownMarks)} marks`;
  const because = `over ${limits} of it need a full Markdown parser`;
  return { leaves, unchecked: [{ path: file.path, of: "markdown", because }] };
}

const MAY_START_CODE = /`|~~~| {4}|\t/;

/** For each block that may hold code: where it does. Past our limit for remark, pairs of backticks decide. */
const codeFinders = oncePer((file: TextFile): Map<Block, (offset: number) => boolean> => {
  const blocks = blocksOf(file).filter(
    (block) => block.kind !== "code" && MAY_START_CODE.test(textOfBlock(file, block)),
  );
  const { length: exact } = affordable(file, blocks);
  const byRemark = (block: Block) => (offset: number) =>
    MAY_START_CODE.test(file.text.slice(file.offsetOf(block.first), offset)) &&
    parseBlock(file, block).some(({ type, span }) => /code/i.test(type) && span[0] <= offset && offset < span[1]);
  const byBackticks = (block: Block) => {
    let masked: string | undefined;
    return (offset: number) => {
      masked ??= textOfBlock(file, block).replace(/`+[^`]+`+|`+/g, (code) => "`".repeat(code.length));
      return masked[offset - file.offsetOf(block.first)] === "`";
    };
  };
  return new Map(blocks.map((block, index) => [block, index < exact ? byRemark(block) : byBackticks(block)]));
});

/** Whether an offset lies in a code block or span. */
export function isInCode(file: TextFile, offset: number): boolean {
  const { line } = file.placeAt(offset);
  const block = blocksOf(file).find(({ first, last }) => first <= line && line <= last);
  if (!block || block.kind === "frontmatter" || block.kind === "comment") return false;
  return block.kind === "code" || (codeFinders(file).get(block)?.(offset) ?? false);
}
