import type { TextFile } from "../../src/files/text-file.ts";
import { blocksOf } from "../../src/parse/markdown-blocks.ts";
import { sectionsOf } from "../../src/parse/markdown-sections.ts";
import { leavesOf } from "../../src/parse/markdown-tree.ts";

const EXAMPLE =
  /\b(?:examples?|e\.g\.|for instance|such as|samples?|templates?|formats?)(?!\w)|例如|示例|比如|范例|範例|模板|格式/i;

/** Whether an offset lies in a code block or span. */
export function isInCode(file: TextFile, offset: number): boolean {
  const { line } = file.placeAt(offset);
  const block = blocksOf(file).find(({ first, last }) => first <= line && line <= last);
  if (!block || block.kind === "frontmatter" || block.kind === "comment") return false;
  if (block.kind === "code") return true;
  if (!/`|~~~| {4}|\t/.test(file.text.slice(file.offsetOf(block.first), offset))) return false;
  return leavesOf(file, block).some(({ type, span }) => /code/i.test(type) && span[0] <= offset && offset < span[1]);
}

/** Whether a line is shown as an example: by words earlier on it, by the line that leads in to it, or by its heading. */
export function isInExample(file: TextFile, offset: number): boolean {
  const { line } = file.placeAt(offset);
  const section = sectionsOf(file).find(({ first, last }) => first <= line && line <= last);
  let leadIn = line - 1;
  while (
    leadIn > 0 &&
    line - leadIn < 20 &&
    !/[:：][*_\s]*$/.test(file.line(leadIn)) &&
    /^\s*(?:[-*+>|]|$)/.test(file.line(leadIn))
  )
    leadIn--;
  const introduction = leadIn > 0 && /[:：][*_\s]*$/.test(file.line(leadIn)) ? file.line(leadIn) : "";
  const heading = section && section.level > 1 ? section.title : "";
  return [file.text.slice(file.offsetOf(line), offset), introduction, heading].some((text) => EXAMPLE.test(text));
}
