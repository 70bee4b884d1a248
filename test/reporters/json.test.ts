import { describe, expect, test } from "vitest";
import { lint } from "../support/memory.ts";
import { lines, skill } from "../support/text.ts";

describe("remedies", () => {
  test("a setting is one typed edit, with the effect that a fresh run shows", () => {
    const files = { "AGENTS.md": lines(700) };
    const before = lint(files);
    const after = lint({ ...files, ".codex/config.toml": "project_doc_max_bytes = 42000\n" });
    const change = after.prompts[0].tokens.total - before.prompts[0].tokens.total;
    expect(after.findings).toEqual([]);
    expect(before.findings[0].remedies).toEqual([
      { text: "Move 2,232 bytes out of this file.", safe: false, edits: [] },
      {
        text: "Set project_doc_max_bytes to 42000 in .codex/config.toml.",
        caveat: expect.stringContaining("trusted"),
        safe: false,
        edits: [{ type: "set-key", path: ".codex/config.toml", key: ["project_doc_max_bytes"], value: 42000 }],
        effect: {
          ended: [{ rule: "truncated-file", severity: "error", path: "AGENTS.md", line: 656 }],
          added: [],
          tokens: [{ agent: "codex", profile: null, cwd: ".", change }],
          dollars: expect.closeTo(after.prompts[0].dollars.total - before.prompts[0].dollars.total, 1),
          startFolders: { losing: 1, saved: 1 },
        },
      },
    ]);
  });

  test("a repair is safe, and replaces a span", () => {
    const path = ".agents/skills/one/SKILL.md";
    const [{ remedies }] = lint({ [path]: `\uFEFF${skill("one")}` }, { agents: ["codex"] }).findings;
    expect(remedies[0]).toMatchObject({ safe: true, edits: [{ type: "replace", path, text: "" }] });
  });

  test("the edits of a plan of moves are given once, and other findings point at them", () => {
    const reference = `## Reference\n${lines(400, "fact")}`;
    const { findings } = lint({
      "AGENTS.md": `# Rules\n## Style\n${lines(200)}${reference}`,
      "a/AGENTS.md": lines(100, "a"),
      "b/AGENTS.md": lines(300, "b"),
    });
    const [first, second] = findings.map(({ remedies }) => remedies[0]);
    expect(first.edits).toHaveLength(2);
    expect(first.edits).toContainEqual(expect.objectContaining({ type: "create", content: reference }));
    expect(first.edits).toContainEqual(expect.objectContaining({ type: "replace", path: "AGENTS.md" }));
    expect(first).not.toHaveProperty("editsAt");
    expect(second).toEqual({ text: first.text, safe: false, editsAt: 0, effect: first.effect });
  });
});

test.each([
  ["CLAUDE.md", "For more, see @docs/gone.md", "@docs/gone.md"],
  ["CLAUDE.md", "See @docs/my\\ notes.md#top, then go on.", "@docs/my\\ notes.md#top"],
  ["GEMINI.md", "See @docs/gone.md for more.", "@docs/gone.md"],
  ["AGENTS.md", "@here.md  ", "@here.md"],
  ["opencode.json", '{ "instructions": ["gone.md", "here.md"] }', '"gone.md"'],
])("endColumn is one past a broken import in %s: %s", (path, line, written) => {
  const [{ rule, column, endColumn }] = lint({ [path]: `${line}\n`, "here.md": "Be brief.\n" }).findings;
  expect([rule, line.slice(column - 1, endColumn - 1)]).toEqual(["broken-import", written]);
});

describe("leftOut", () => {
  const NOTHING = {
    errorsOutsidePaths: 0,
    hiddenByComments: 0,
    hiddenByConfig: 0,
    files: [],
    folders: [],
    agents: [],
    submodules: [],
  };
  const CUT = { "AGENTS.md": lines(700) };
  const SMALL = { "AGENTS.md": "Be brief.\n" };

  test.each([
    ["nothing", CUT, {}, {}],
    [
      "an error elsewhere",
      { ...SMALL, "a/AGENTS.md": lines(700), "b/AGENTS.md": "Use tabs.\n" },
      { paths: ["b"] },
      { errorsOutsidePaths: 1 },
    ],
    [
      "what a comment hides",
      { "AGENTS.md": `<!-- agent-budget-disable truncated-file -->\n${lines(700)}` },
      {},
      { hiddenByComments: 1 },
    ],
    ["what the config hides", CUT, { config: { rules: { "truncated-file": "off" } } }, { hiddenByConfig: 1 }],
    [
      "a named file that no agent loads",
      { ...SMALL, "NOTES.md": "Hello.\n" },
      { paths: ["NOTES.md"] },
      { files: ["NOTES.md"] },
    ],
    ["a folder of examples", { ...SMALL, "examples/a/AGENTS.md": lines(700) }, {}, { folders: ["examples/a"] }],
    [
      "an agent that the config omits",
      { ...SMALL, "CLAUDE.md": "@AGENTS.md\n" },
      { config: { agents: { codex: true } } },
      { agents: ["Claude Code"] },
    ],
  ])("counts %s", (_, files, options, leftOut) => {
    expect(lint(files, options).leftOut).toEqual({ ...NOTHING, ...leftOut });
  });
});
