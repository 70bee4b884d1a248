import { describe, expect, test } from "vitest";
import { deepagents } from "../../src/agents/deepagents/index.ts";
import { contextOf, modelled } from "../support/modelled.ts";
import { lines, skill } from "../support/text.ts";

const started = modelled(deepagents);
const SKILL = ".agents/skills/s/SKILL.md";
const LIBRARY = { "package.json": { dependencies: { deepagents: "^1" } } };

test.each([
  [{ ".deepagents/AGENTS.md": "" }, true],
  [LIBRARY, true],
  [{ "pyproject.toml": 'dependencies = [\n  "deepagents>=0.7",\n]' }, true],
  [{ "requirements.txt": "httpx\r\ndeepagents\r\n" }, true],
  [{ "package.json": { keywords: ["deepagents"] } }, false],
  [{ "requirements.txt": "deepagents-extras\n# deepagents\n" }, false],
  [{ "AGENTS.md": lines(1) }, false],
])("%j marks it: %s", (files, expected) => {
  expect(deepagents.detect(contextOf(files))).toBe(expected);
});

describe("memory", () => {
  test("one problem for each kind of dollar pair, at its first place", () => {
    const { problems, sourceOf } = started({ "AGENTS.md": "kill $$\nsafe $HOME $1\nIFS=$'x'\n$$'\n" });
    expect(problems.map(({ subject, at }) => [subject, at.line, at.column])).toEqual([
      ["$$", 1, 6],
      ["$'", 3, 5],
    ]);
    expect(problems[0]?.message("it")[1]).toContain("The same happens on line 4.");
    expect(sourceOf("AGENTS.md")?.sentLines).toEqual([[2, 2]]);
    expect(sourceOf("AGENTS.md")?.tokens).toBeGreaterThan(950);
  });

  test("an import is a problem only if it names a file that does not arrive", () => {
    const text = "@a.md\n\n@../AGENTS.md\n\n@someone\n\n```\n@a.md\n```\n";
    const { problems } = started({ ".deepagents/AGENTS.md": text, ".deepagents/a.md": "A", "AGENTS.md": "B" });
    expect(problems.map(({ kind, at }) => [kind, at.line])).toEqual([["broken-import", 1]]);
  });

  test("rules that are only in CLAUDE.md or a nested file are reported", () => {
    expect(started({ "CLAUDE.md": "A", "pkg/AGENTS.md": "B" }).reported).toEqual(["CLAUDE.md", "pkg/AGENTS.md"]);
  });

  test("a pointed-to file, a subagent and a CLAUDE.md beside AGENTS.md stay silent", () => {
    const files = { "AGENTS.md": "See pkg/AGENTS.md", "pkg/AGENTS.md": "B", "CLAUDE.md": "C" };
    expect(started({ ...files, ".deepagents/agents/a/AGENTS.md": "D" }).reported).toEqual([]);
  });

  test.each(["Guides are at `libs/<name>/AGENTS.md`.", "Open the nearest AGENTS.md first."])(
    "%j covers nested files",
    (text) => {
      expect(started({ "AGENTS.md": text, "libs/a/AGENTS.md": "B" }).reported).toEqual([]);
    },
  );

  test("outside git nothing of the project is read", () => {
    expect(started({ "AGENTS.md": "A" }, { git: false }).sourceOf("AGENTS.md")).toBeUndefined();
  });
});

describe("skills", () => {
  test.each([
    [`\uFEFF${skill("s", "Text")}`, 4],
    [skill("s", "Text").replaceAll("\n", "\r\n"), 4],
    [skill("s", "12345"), 5],
    [skill("s", "😀".repeat(600)), 1024],
  ])("case %# is listed", (content, chars) => {
    expect(started({ [SKILL]: content }).sourceOf(SKILL)?.listing?.descriptionChars).toBe(chars);
  });

  test.each([
    ["", "no frontmatter", 1],
    ["---\nname: s\ndescription: a\n---", "no line end", 4],
    ["---\ndescription: a\n---\n", "no name", 1],
    [skill("s", ""), "no description", 1],
    [skill("s", "use: this"), "not valid YAML", 3],
    [skill("s", '"Text"').replaceAll("\n", "\r\n"), "CRLF", 3],
  ])("%j is dropped", (content, because, line) => {
    const expected = { reason: "invalid", because: expect.stringContaining(because), line };
    expect(started({ [SKILL]: content }).passedOver).toMatchObject([expected]);
  });

  test("a replaced skill is reported unless it is a copy", () => {
    const later = ".claude/skills/s/SKILL.md";
    expect(started({ [SKILL]: skill("s"), [later]: skill("s", "Other") }).reported).toEqual([SKILL]);
    expect(started({ [SKILL]: skill("s"), [later]: skill("s") }).reported).toEqual([]);
  });

  test("a skill two folders down is reported, and a sample inside a skill is not", () => {
    const deep = ".agents/skills/group/d/SKILL.md";
    const files = { [SKILL]: skill("s"), ".agents/skills/s/sample/SKILL.md": skill("x"), [deep]: skill("d") };
    expect(started(files).reported).toEqual([deep]);
  });

  test("with only the library as a mark, a fault is only advice", () => {
    expect(started({ ...LIBRARY, [SKILL]: "" }).passedOver).toMatchObject([{ maxSeverity: "info" }]);
  });
});

test("a read stops at the last whole line within the cap on a tool result", () => {
  const { sourceOf } = started({ "a.txt": `${"ab ".repeat(10_000)}\n`.repeat(4) }, { reads: ["a.txt"] });
  expect(sourceOf("a.txt")).toMatchObject({ kind: "other", status: "truncated", sentLines: [[1, 2]] });
});
