import type { TextFile } from "../../src/files/text-file.ts";
import { sectionsOf } from "../../src/parse/markdown-sections.ts";

const EXAMPLE =
  /\b(?:examples?|e\.g\.|for instance|such as|samples?|templates?|formats?)(?!\w)|例如|示例|比如|范例|範例|模板|格式/i;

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
