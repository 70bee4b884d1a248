import { oncePer } from "../base/collections.ts";
import type { TextFile } from "../files/text-file.ts";
import { type Block, blocksOf } from "./markdown-blocks.ts";

/** A heading and the lines up to the next heading of any level. */
export interface Section {
  title: string;
  level: number;
  first: number;
  last: number;
}

function headingOf(file: TextFile, block: Block): Pick<Section, "title" | "level"> {
  const text = file.line(block.first).trim();
  if (block.last > block.first) return { title: text, level: file.line(block.last).includes("=") ? 1 : 2 };
  const level = text.search(/[^#]|$/);
  return { title: text.slice(level).replace(/\s#+$/, "").trim(), level };
}

export const sectionsOf = oncePer((file: TextFile): readonly Section[] => {
  const headings = blocksOf(file).filter(({ kind }) => kind === "heading");
  return headings.map((block, index) => ({
    ...headingOf(file, block),
    first: block.first,
    last: (headings[index + 1]?.first ?? file.lineCount + 1) - 1,
  }));
});
