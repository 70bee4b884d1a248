import fc from "fast-check";
import { expect, test } from "vitest";
import { TextFile } from "../../src/files/text-file.ts";
import { blocksOf } from "../../src/parse/markdown-blocks.ts";
import { sectionsOf } from "../../src/parse/markdown-sections.ts";
import { leavesIn } from "../../src/parse/markdown-tree.ts";
import { parseMarkdown } from "../../src/parse/remark.ts";

const fileOf = (text: string) => new TextFile("/a.md", text);

const line = fc.constantFrom(
  ...["", "", "", "text", "more `code` text", "# One", "## Two ##", "   ### Three", "#no", "===", "---", "***"],
  ...["```", "```js", "~~~", "````", "  ```", "    indented", "\ttabbed", "  two spaces", "``` not `a` fence"],
  ...["- item", "* item", "1. item", "  - nested", "- ```", "- # in item", "  # in item", "> quote", "> ```", ">"],
  ...["<!--", "-->", "<!-- note -->", "<div>", "</div>", "<pre>", "</pre>"],
);
const documents = fc
  .tuple(fc.array(line, { maxLength: 14 }), fc.constantFrom("\n", "\r\n"))
  .map(([lines, end]) => ["start", "", ...lines, ""].join(end));

test("finds the same top-level headings, code and comments as remark does in the whole file", () => {
  const property = fc.property(documents, (text) => {
    const expected = parseMarkdown(text).children.flatMap((node) => {
      const kind = node.type === "html" && node.value.trimStart().startsWith("<!--") ? "comment" : node.type;
      return ["heading", "code", "comment"].includes(kind) ? `${kind} ${node.position.start.line}` : [];
    });
    const found = blocksOf(fileOf(text)).filter(({ kind }) => kind !== "other");
    expect(found.map(({ kind, first }) => `${kind} ${first}`)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("block by block, remark finds the same code spans as in the whole file", () => {
  const spans = (node) =>
    node.type === "inlineCode" ? [node.position.start.offset] : (node.children ?? []).flatMap(spans);
  const property = fc.property(documents, (text) => {
    const file = fileOf(text);
    const leaves = [...leavesIn(file, blocksOf(file)).leaves.values()].flat();
    expect(leaves.filter(({ type }) => type === "inlineCode").map(({ span }) => span[0])).toEqual(
      spans(parseMarkdown(text)),
    );
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test("sections skip frontmatter and fences, and run to the next heading", () => {
  const text = "\uFEFF---\r\n# yaml comment\r\n---\r\n# 标题 #\r\n```\r\n# shell\r\n```\r\nSecond\r\n---\r\nend";
  expect(sectionsOf(fileOf(text))).toEqual([
    { title: "标题", level: 1, first: 4, last: 7 },
    { title: "Second", level: 2, first: 8, last: 10 },
  ]);
});
