// The entry point of the lazily loaded "remark" bundle. Other modules reach it through markdown-tree.ts.
import type { Root } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";

const parser = unified().use(remarkParse).freeze();

export function parseMarkdown(text: string): Root {
  return parser.parse(text);
}
