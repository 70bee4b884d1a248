import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withKeySet } from "../../src/edits/config-edit.ts";
import { TextFile } from "../../src/files/text-file.ts";
import { JSON5, LENIENT_JSON, parseJson, STRICT_JSON } from "../../src/parse/json.ts";
import { parseToml } from "../../src/parse/toml.ts";

const keyOf = (dotted: string) => dotted.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
const edited = (path: string, text: string, key: string, value: unknown) =>
  withKeySet(text, { path, key: keyOf(key), value });

test.each([
  ["a new file", "", "a.b", 1, '{\n  "a": {\n    "b": 1\n  }\n}\n'],
  ["a value", '{ "a": 1, "b": 2 }', "a", "x", '{ "a": "x", "b": 2 }'],
  ["one line", '{ "a": 1 }', "b.c", [1], '{ "a": 1, "b": { "c": [1] } }'],
  [
    "tabs, CRLF and a BOM",
    '\uFEFF{\r\n\t"a": 1\r\n}',
    "b.c",
    2,
    '\uFEFF{\r\n\t"a": 1,\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}',
  ],
  ["a comment stays with its line", '{\n  "a": 1 // one\n}', "b", 2, '{\n  "a": 1, // one\n  "b": 2\n}'],
  ["JSON5 style", "{\n  a: 'x',\n}", "b.c/d", "it's", "{\n  a: 'x',\n  b: {\n    'c/d': 'it\\'s'\n  },\n}"],
  ["an empty object", '{\n    "a": {}\n}', "a.b", 1, '{\n    "a": {\n        "b": 1\n    }\n}'],
  ["an appended item", '{ "a": [1] }', "a.1", 2, '{ "a": [1, 2] }'],
  ["the last of two equal keys", '{ "a": 1, "a": 2 }', "a", 3, '{ "a": 1, "a": 3 }'],
  ["removing both of them", '{ "a": 1, "b": 0, "a": 2 }', "a", undefined, '{ "b": 0 }'],
  ["removing a last member", '{\n  "a": 1, // one\n  "b": 2\n}', "b", undefined, '{\n  "a": 1 // one\n}'],
  ["removing a first item", '{ "a": [1, 2] }', "a.0", undefined, '{ "a": [2] }'],
  [
    "removing around a comment",
    '{\n  "a": {\n    // why\n    "b": 1\n  },\n  "c": 2\n}',
    "a",
    undefined,
    '{\n  // why\n  "c": 2\n}',
  ],
  ["removing what is not there", "", "a.b", undefined, ""],
])("JSON: %s", (_, text, key, value, expected) => {
  expect(edited("x.json", text, key, value)).toBe(expected);
});

test.each([
  ["a new file", "", "a.b", 1, "[a]\nb = 1\n"],
  ["a literal string", "a = 'x' # why\n", "a", "y", "a = 'y' # why\n"],
  ["a top-level key", "a = 1 # one\n\n[t]\n", "b", 2, "a = 1 # one\nb = 2\n\n[t]\n"],
  ["a first top-level key", "#:schema s\n# About t\n[t]\n", "a", 1, "#:schema s\na = 1\n\n# About t\n[t]\n"],
  ["indentation, CRLF and a BOM", "\uFEFF[t]\r\n  a = 1\r\n", "t.b", 2, "\uFEFF[t]\r\n  a = 1\r\n  b = 2\r\n"],
  ["a new table", "[t]\na = 1", "u.v w.x", true, '[t]\na = 1\n\n[u."v w"]\nx = true'],
  ["dotted keys", "t.a = 1\nz = 1\n", "t.b", 2, "t.a = 1\nt.b = 2\nz = 1\n"],
  ["an inline table", "t = { a = 1 }\n", "t.b", 2, "t = { a = 1, b = 2 }\n"],
  ["an array", "a = [\n  1, # one\n]\n", "a.1", 2, "a = [\n  1, # one\n  2,\n]\n"],
  ["an array of tables", "[[a]]\nx = 1\n\n[z]\n", "a.1", { x: 2 }, "[[a]]\nx = 1\n\n[[a]]\nx = 2\n\n[z]\n"],
  ["removing a pair", "a = 1\nb = 2 # two\nc = 3\n", "b", undefined, "a = 1\n# two\nc = 3\n"],
  ["removing from an inline table", "t = { a = 1, b = 2 }\n", "t.b", undefined, "t = { a = 1 }\n"],
  ["removing one table of an array", "[[a]]\nx = 1\n[a.b]\n[[a]]\nx = 2\n", "a.0", undefined, "[[a]]\nx = 2\n"],
])("TOML: %s", (_, text, key, value, expected) => {
  expect(edited("x.toml", text, key, value)).toBe(expected);
});

test.each([
  ["x.json", '{\n"a": }', "a", 1, "does not parse at line 2"],
  ["x.toml", "a =\n", "a", undefined, "does not parse at line 1"],
  ["x.json", '{ "a": "x" }', "a.b", 1, "a has no keys"],
  ["x.toml", "[a]\n", "a.0", 1, "a is not a list"],
  ["x.json", '{ "a": [] }', "a.1", 1, "a is too short"],
  ["x.toml", "", "a", null, "no null"],
  ["x.toml", "[[a]]\n", "a.0", 1, "only tables"],
])("refuses %s holding %j", (path, text, key, value, message) => {
  expect(() => edited(path, text, key, value)).toThrow(message);
});

describe("on any document", () => {
  const isTable = (value) => typeof value === "object" && !Array.isArray(value);
  const name = fc.constantFrom("a", "b", "c", "d.e", "it's");
  const scalar = fc.oneof(fc.nat(99), fc.boolean(), fc.constantFrom("x", "", "a, b]", "# //", "'\"\\\n", "中😀"));
  const anyValue = (depth: number) =>
    depth === 0 ? scalar : fc.oneof(scalar, fc.array(anyValue(depth - 1), { maxLength: 3 }), anyTable(depth - 1));
  const anyTable = (depth: number) => fc.dictionary(name, anyValue(depth), { maxKeys: 4 });

  /** Writes a value in a layout that `pick` chooses. Each comment has a number of its own. */
  function write(root, format: string, pick) {
    let comments = 0;
    const note = () => `note${comments++};`;
    const isToml = format === "toml";
    const lineEnd = () =>
      format === "json" || pick([true, true, false]) ? "\n" : ` ${isToml ? "#" : "//"} ${note()}\n`;
    const gap = () =>
      pick([() => "", () => " ", () => `${lineEnd()}  `, () => (/json[c5]/.test(format) ? `/* ${note()} */` : "")])();
    const key = (step) =>
      /json5|toml/.test(format) && step.length === 1 && pick([true, false]) ? step : JSON.stringify(step);
    const list = (items, space, mayTrail) =>
      items.map((item) => space() + item + space()).join(",") +
      (items.length && mayTrail && pick([true, false]) ? "," : "") +
      space();
    const pairs = (table, start = "") =>
      Object.entries(table).flatMap(([step, value]) =>
        isTable(value) && Object.keys(value).length && pick([true, false])
          ? pairs(value, `${start}${key(step)}.`)
          : `${start}${key(step)} = ${inline(value)}`,
      );
    const inline = (value) => {
      if (Array.isArray(value)) return `[${list(value.map(inline), gap, format !== "json")}]`;
      if (!isTable(value)) return JSON.stringify(value);
      if (isToml) return `{${list(pairs(value), () => pick(["", " "]), false)}}`;
      return `{${list(
        Object.entries(value).map(([step, item]) => `${key(step)}:${gap()}${inline(item)}`),
        gap,
        format !== "json",
      )}}`;
    };
    const section = (table, path, header) => {
      const fits = (value) => isTable(value) || (Array.isArray(value) && value.length > 0 && value.every(isTable));
      const own = Object.entries(table).filter(([, value]) => !fits(value) || pick([true, false, false]));
      const below = Object.entries(table).filter(([step]) => !own.some(([each]) => each === step));
      const isImplied = own.length === 0 && below.length > 0 && !header.startsWith("[[") && pick([true, false]);
      const lines = [isImplied ? "" : header, ...pairs(Object.fromEntries(own))].map((line) => line + lineEnd());
      const parts = below.flatMap(([step, value]) => {
        const inner = [...path, key(step)];
        return Array.isArray(value)
          ? value.map((item) => section(item, inner, `[[${inner.join(".")}]]`))
          : section(value, inner, `[${inner.join(".")}]`);
      });
      return [...lines, ...parts].join("");
    };
    return (isToml ? section(root, [], "") : inline(root)).replaceAll("\n", pick(["\n", "\r\n"]));
  }

  /** Walks into the value, perhaps past its end. */
  function someKey(value, pick) {
    const step = Array.isArray(value)
      ? pick([...value.keys(), value.length])
      : pick([...Object.keys(value), "a", "new"]);
    const inner = value[step] ?? pick([{}, []]);
    return typeof inner === "object" && pick([true, true, false]) ? [step, ...someKey(inner, pick)] : [step];
  }

  function changed(parent, [step, ...rest], value) {
    if (step === undefined) return value;
    if (value === undefined && parent?.[step] === undefined) return parent;
    const inner = changed(parent?.[step], rest, value);
    if (typeof step === "number") return (parent ?? []).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
    return JSON.parse(JSON.stringify({ ...parent, [step]: inner }));
  }

  /** In TOML, a parent that was only implied goes with its last key. */
  function withoutEmptyParents(value, [step, ...rest]) {
    if (rest.length === 0 || value[step] === undefined) return value;
    const inner = withoutEmptyParents(value[step], rest);
    return changed(value, [step], typeof step === "string" && Object.keys(inner).length === 0 ? undefined : inner);
  }

  test.each([
    ["json", (file) => parseJson(file, STRICT_JSON)],
    ["jsonc", (file) => parseJson(file, LENIENT_JSON)],
    ["json5", (file) => parseJson(file, JSON5)],
    ["toml", parseToml],
  ])("%s parses to the changed value, and keeps its comments and line ends", (format, parse) => {
    const path = `x.${format}`;
    const newValue = fc.option(anyValue(2), { nil: undefined, freq: 3 });
    const property = fc.property(
      anyTable(3),
      newValue,
      fc.infiniteStream(fc.nat().noBias()),
      (root, value, numbers) => {
        const pick = (choices) => choices[numbers.next().value % choices.length];
        const [text, key] = [write(root, format, pick), someKey(root, pick)];
        const parent = key.slice(0, -1).reduce((outer, step) => outer?.[step], root);
        const mayBeTables = format === "toml" && Array.isArray(parent) && parent.every(isTable) && text.includes("[[");
        fc.pre(!mayBeTables || value === undefined || isTable(value));
        fc.pre(
          format !== "toml" ||
            !key.some(
              (step, index) => typeof step === "number" && typeof key[index + 1] === "number" && text.includes("[["),
            ),
        );

        const result = withKeySet(text, { path, key, value });
        const shown = JSON.stringify({ text, key, value, result });
        const plain = (each) => (format === "toml" && value === undefined ? withoutEmptyParents(each, key) : each);
        const { node, fault } = parse(new TextFile(path, result));
        expect(fault, shown).toBeUndefined();
        expect(plain(node.value), shown).toEqual(plain(changed(root, key, value)));
        expect(result.match(/note\d+;/g)?.sort(), shown).toEqual(text.match(/note\d+;/g)?.sort());
        expect(result, shown).not.toMatch(text.includes("\r\n") ? /(?<!\r)\n|\r(?!\n)/ : /\r/);
      },
    );
    fc.assert(property, { seed: 4, numRuns: 1000, endOnFailure: true });
  });
});
