import { describe, expect, test } from "vitest";
import { TextFile } from "../../src/files/text-file.ts";
import { hiddenSlipIn } from "../../src/parse/frontmatter.ts";
import { JSON5, LENIENT_JSON, parseJson, STRICT_JSON } from "../../src/parse/json.ts";
import { parseToml } from "../../src/parse/toml.ts";
import { parseYaml } from "../../src/parse/yaml.ts";
import { lint } from "../support/memory.ts";

const PARSERS = { json: (file) => parseJson(file, STRICT_JSON), toml: parseToml, yaml: (file) => parseYaml(file) };

function faultOf(parse, text) {
  const { at, message } = parse(new TextFile("/a", text)).fault;
  return `${at.line}:${at.column} ${message}`;
}

test.each([
  ["json", "{\n“a”: 1}", '2:1 a curly quote (U+201C) stands where a plain " belongs'],
  ["json", '{"it’s": "“fine”",\n"a": "b”,\n"c": 1}', '2:8 a curly quote (U+201D) stands where a plain " belongs'],
  ["json", '{"a":\u00A01}', "1:6 a no-break space (U+00A0) stands where a plain space belongs"],
  ["json", '{"a"：1}', "1:5 a full-width colon (U+FF1A) stands where a plain : belongs"],
  ["json", '{\u200B"a": 1}', "1:2 an invisible character (U+200B) stands here"],
  ["toml", "a = 1\nb = “c”\n", '2:5 a curly quote (U+201C) stands where a plain " belongs'],
  ["toml", "a = ‘c’\n", "1:5 a curly quote (U+2018) stands where a plain quote belongs"],
  ["toml", 'a = "it’s”\nb = 1\n', '1:10 a curly quote (U+201D) stands where a plain " belongs'],
  ["toml", "a\u00A0= 1\n", "1:2 a no-break space (U+00A0) stands where a plain space belongs"],
  ["toml", "a = 1\u00A0\n", "1:6 a no-break space (U+00A0) stands where a plain space belongs"],
  ["yaml", "a: b\nc: “Use when: asked”\n", '2:4 a curly quote (U+201C) stands where a plain " belongs'],
  ["yaml", 'a: "b”\nc: d\ne: f\n', '1:6 a curly quote (U+201D) stands where a plain " belongs'],
  ["yaml", "a:\u00A0b\nc: d\n", "1:3 a no-break space (U+00A0) stands where a plain space belongs"],
  ["yaml", "a: b\nc:\u00A0d\n", "2:3 a no-break space (U+00A0) stands where a plain space belongs"],
  ["yaml", "a: b\nc：d\n", "2:2 a full-width colon (U+FF1A) stands where a plain : belongs"],
])("%s %j names the character", (format, text, expected) => {
  expect(faultOf(PARSERS[format], text)).toBe(expected);
});

test.each([
  ["json", '{"a": "“b” — c" "d": 1}', "1:17 unexpected string"],
  ["toml", 'a = "“b”"\na = 1\n', "2:1 defining a key multiple times is invalid"],
  ["yaml", "a: Use when: “asked”\n", "1:4 nested mappings are not allowed in compact mappings"],
  ["yaml", "a: “Ship” means: deploy\n", "1:4 nested mappings are not allowed in compact mappings"],
])("%s %j does not blame a character in prose", (format, text, expected) => {
  expect(faultOf(PARSERS[format], text)).toBe(expected);
});

test.each([
  ["json", "```json\n{}\n```\n", "1:1 it is wrapped in a Markdown code fence"],
  ["json", '{"a": NaN}', "1:7 NaN is not a number that JSON allows"],
  ["toml", "```toml\na = 1\n```\n", "1:1 it is wrapped in a Markdown code fence"],
  ["toml", "a = 1\rb = 2\r", "its lines end in CR alone"],
])("%s %j names how it was saved", (format, text, expected) => {
  expect(faultOf(PARSERS[format], text)).toContain(expected);
});

describe("JSON", () => {
  test.each([STRICT_JSON, LENIENT_JSON, JSON5])(
    "that is cut short between any two tokens says so in $mode",
    (dialect) => {
      const tokens = ["{", '"a"', ":", "[", "1", ",", "{", "}", "]", ",", '"b"', ":", "null"];
      for (let length = 1; length <= tokens.length; length++) {
        const text = `${tokens.slice(0, length).join("\n")}\n`;
        expect(faultOf((file) => parseJson(file, dialect), text)).toMatch(
          new RegExp(`^${length}:\\d unexpected end of the file$`),
        );
      }
    },
  );

  test.each([
    ['{"a": "b', "1:9 unexpected end of the file"],
    ['{"a": 1}}', '1:9 unexpected "}"'],
    ['{"a": 1]', '1:8 unexpected "]"'],
    ['{"a": "b\n}', "1:9 a string is not closed on its line"],
    ['{"a": "C:\\Users"}', "1:10 a backslash in a string must be doubled"],
    ["{'a': 1}", "1:2 a single quote stands where a double quote belongs"],
  ])("%j names its slip", (text, expected) => {
    expect(faultOf(PARSERS.json, text)).toBe(expected);
  });
});

test.each([
  [".codex/config.toml", "model = “gpt-5”\n", "a curly quote"],
  [".claude/settings.json", '{"model":\u00A0"opus"}', "a no-break space"],
  [".agents/skills/a/SKILL.md", "---\nname:\u00A0a\ndescription: Ships.\n---\n", "a no-break space"],
  [".agents/skills/a/SKILL.md", "---\nname:\u00A0a\ndescription:\u00A0Ships.\n---\n", "On line 2, a no-break space"],
  [".agents/skills/a/SKILL.md", "---\nname：a\ndescription：Ships.\n---\n", "On line 2, a full-width colon"],
  [".agents/skills/a/SKILL.md", "—\nname: a\ndescription: Ships.\n—\n", "On line 1, a long dash"],
  [".agents/skills/a/SKILL.md", '---\nname: a\ndescription: "Ships" it.\n---\n', "text follows a closing quote"],
])("a finding in %s names the character", (path, content, name) => {
  const { findings } = lint({ [path]: content }, { agents: ["codex", "claude-code"] });
  expect(findings.map(({ message, help }) => `${message} ${help}`).join()).toContain(name);
});

test.each([
  ["---\u00A0\nname: a\n---\n", "On line 1, a no-break space (U+00A0) stands where a plain space belongs."],
  ["---\nname: a\n---\u00A0\n", "On line 3, a no-break space (U+00A0) stands where a plain space belongs."],
  ["---\nname: “a” — b\nnote: |\n  “Quoted” prose\n---\n", undefined],
  ["# Title\n— A remark\n", undefined],
])("the hidden slip of %j", (text, expected) => {
  expect(hiddenSlipIn(new TextFile("/a", text))).toBe(expected);
});
