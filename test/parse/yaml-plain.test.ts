import fc from "fast-check";
import { expect, test } from "vitest";
import { TextFile } from "../../src/files/text-file.ts";
import { parseYaml } from "../../src/parse/yaml.ts";
import { parsePlainYaml } from "../../src/parse/yaml-plain.ts";

const odd = fc.stringOf(
  fc.constantFrom(...["a", "true", "Null", "中", "1", "\t", "\u00A0", "🚀", ..." :#'\"\\[],-|>.&*!{%"]),
  { maxLength: 5 },
);
const usual = fc.constantFrom(
  ...[
    "word",
    "two words",
    "true",
    "7",
    "1.2.3",
    "1.2",
    '"a: b"',
    '"a \\"b\\""',
    "'a'",
    "",
    "",
    "",
    "|",
    "|-",
    ">",
    ">-",
  ],
  ...["[]", "[a, b]", '[a,"b c", 7]', "[a, ]", "[null]", "[-]", "[1.5]"],
);
const value = fc.oneof({ arbitrary: usual, weight: 5 }, { arbitrary: odd, weight: 1 });
const indent = fc.constantFrom("", "", "", "  ", "  ", " ", "    ");
const key = fc.constantFrom("name", "paths", "x-y", "a", "b", "No", "null");
const line = fc.oneof(
  {
    arbitrary: fc.tuple(indent, key, value).map(([spaces, name, text]) => `${spaces}${name}:${text && " "}${text}`),
    weight: 6,
  },
  { arbitrary: fc.tuple(indent, value).map(([spaces, text]) => `${spaces}- ${text}`), weight: 2 },
  { arbitrary: fc.tuple(indent, fc.oneof(value, fc.constant("# note"))).map((parts) => parts.join("")), weight: 2 },
);
const source = fc
  .tuple(key, value, fc.array(line, { maxLength: 4 }), fc.constantFrom("\n", "\r\n"), fc.boolean())
  .map(([name, text, lines, end, isEnded]) => [`${name}: ${text}`, ...lines].join(end) + (isEnded ? end : ""));

const shapeOf = (node) => ({
  key: node.key,
  place: node.place,
  type: node.type,
  content:
    node.type === "object"
      ? node.entries.map(([, inner]) => shapeOf(inner))
      : node.type === "array"
        ? node.items.map(shapeOf)
        : node.content,
});

/** A first line with a tab is beyond the shortcut, and means nothing to the library. */
const byLibrary = (file, text, stringsOnly) => parseYaml(file, `#\t\n${text}`, { firstLine: 1, stringsOnly });

test("what the shortcut reads, the library reads alike, to the column", () => {
  let read = 0;
  const property = fc.property(source, fc.boolean(), (text, stringsOnly) => {
    const file = new TextFile("/a.md", `---\n${text}`);
    const plain = parsePlainYaml(file, text, 2, stringsOnly);
    if (!plain) return;
    read++;
    const { node, fault } = byLibrary(file, text, stringsOnly);
    expect(fault).toBeUndefined();
    expect(shapeOf(plain)).toEqual(shapeOf(node));
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
  expect(read).toBeGreaterThan(2000);
});

test.each([
  ['paths:\n  - "src/**"\n  - docs\n', { paths: ["src/**", "docs"] }],
  ["# Why\ndescription: >-\n  One\n  line.\nskills: [a, b]\n", { description: "One line.", skills: ["a", "b"] }],
  [
    "metadata:\n  hermes:\n    tags: [git]\nversion: 1.0.0",
    { metadata: { hermes: { tags: ["git"] } }, version: "1.0.0" },
  ],
])("%j needs no library", (text, expected) => {
  expect(parsePlainYaml(new TextFile("/a.md", text), text, 1, false).value).toEqual(expected);
});
