import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseDocument } from "yaml";
import { TextFile } from "../../src/files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../src/parse/frontmatter.ts";
import { JSON5, LENIENT_JSON, parseJson, STRICT_JSON } from "../../src/parse/json.ts";
import { keyName, mergeLayers } from "../../src/parse/node.ts";
import { parseToml } from "../../src/parse/toml.ts";
import { parseYaml } from "../../src/parse/yaml.ts";

const fileOf = (text: string, path = "/a") => new TextFile(path, text);

describe("JSON", () => {
  test("gives values with the place of their key, through a BOM and CRLF", () => {
    const { node } = parseJson(fileOf("\uFEFF// note\r\n{\r\n  a: { list: [1,\r\n 'two', -0x10,], },\r\n}"), JSON5);
    expect(node.value).toEqual({ a: { list: [1, "two", -16] } });
    expect(node.get("a", "list").place).toEqual({ path: "/a", line: 3, column: 8 });
    expect(node.get("a", "list", 1).place.line).toBe(4);
    expect(keyName(node.get("a", "list", 1).key)).toBe("a.list[1]");
  });

  test.each([
    ['{\n"a": 1,\n}', 3, 'a trailing comma stands before "}"'],
    ["{\n// note\n}", 2, "a comment of this kind is not allowed"],
    ["\uFEFF{}", 1, "it starts with a byte order mark (BOM)"],
  ])("strict JSON refuses %j, which lenient JSON takes", (text, line, message) => {
    expect(parseJson(fileOf(text), STRICT_JSON).fault).toMatchObject({ at: { line }, message });
    expect(parseJson(fileOf(text), LENIENT_JSON).fault).toBeUndefined();
  });

  test("merged layers keep the origin of each value", () => {
    const layers = [fileOf("{a: {x: 1, y: 1}, l: [1]}", "/low"), fileOf("{a: {y: 2}, l: [2]}", "/high")];
    const nodes = layers.map((file) => parseJson(file, JSON5).node);
    expect(mergeLayers(nodes).value).toEqual({ a: { x: 1, y: 2 }, l: [2] });
    expect(["x", "y"].map((key) => mergeLayers(nodes).get("a", key).place.path)).toEqual(["/low", "/high"]);
    expect(mergeLayers(nodes, "concatenate").get("l").value).toEqual([1, 2]);
  });
});

describe("TOML", () => {
  test("gives tables, dotted keys and arrays of tables with their lines", () => {
    const { node } = parseToml(
      fileOf('a.b = 1_000\n[t."q.k"]\nc = { d = [true] }\n[[e.f]]\ng = "x"\n[[e.f]]\ng = "y"\n'),
    );
    expect(node.value).toEqual({
      a: { b: 1000 },
      t: { "q.k": { c: { d: [true] } } },
      e: { f: [{ g: "x" }, { g: "y" }] },
    });
    expect(node.get("e", "f", 1, "g").place.line).toBe(7);
  });

  test("a key given twice is a fault at the second", () => {
    expect(parseToml(fileOf("a = 1\n\na = 2\n")).fault.at.line).toBe(3);
  });
});

describe("YAML", () => {
  test("the shortcut for plain pairs agrees with the library", () => {
    const value = fc.stringOf(
      fc.constantFrom("a", "true", "Null", "中", " ", ":", "#", "'", '"', "[", "1", "\t", "\u00A0", "-"),
      { maxLength: 5 },
    );
    const pair = fc
      .tuple(fc.constantFrom("name", "description", "x-y"), value)
      .map(([key, text]) => `${key}: ${text}\n`);
    const property = fc.property(fc.array(pair, { minLength: 1, maxLength: 2 }), (pairs) => {
      const document = parseDocument(pairs.join(""), { logLevel: "error" });
      fc.pre(!pairs.join("").includes("["));
      expect(parseYaml(fileOf(pairs.join(""))).node?.value).toEqual(
        document.errors.length ? undefined : document.toJS(),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test("frontmatter has the lines of its file", () => {
    const file = fileOf("---\r\nname: a\r\ntags:\r\n  - x\r\nbad: a: b\r\n---\r\nbody");
    const { source, lastLine } = frontmatterOf(file);
    expect(lastLine).toBe(6);
    expect(parseFrontmatter(file, source).fault.at.line).toBe(5);
    expect(parseFrontmatter(file, source.replace("a: b", "b")).node.get("tags", 0).place.line).toBe(4);
  });
});
