import { expect, test } from "vitest";
import { cursor } from "../../src/agents/cursor/index.ts";
import { modelOf, withFields } from "../support/documented.ts";
import { lint } from "../support/memory.ts";

const RULE = ".cursor/rules/a.mdc";
const model = (files, options = {}) => modelOf(cursor, files, options);

test("it says how it is known, and a plain repository is clean", () => {
  const files = { [RULE]: withFields("alwaysApply: true") };
  const { prompts, findings } = lint(files);
  expect(findings).toEqual([]);
  expect(prompts).toMatchObject([{ agent: "cursor", version: "sdk-1.5.3", tokens: { builtin: 0, project: 2 } }]);
  expect(prompts[0].assumed.join()).toContain("no recording");
  expect(prompts[0].notCounted.join()).toContain("size unknown");
  expect(lint(files, { agents: ["cursor@3.1"] }).prompts[0].version).toBe("3.1");
});

test("a catalogue of rules is no mark", () => {
  expect(model({ "rules/a/.cursorrules": "x", "rules/b.mdc": "x" }).isDetected).toBe(false);
  expect(model({ ".cursorrules": "x" }).isDetected).toBe(true);
});

test.each([
  [withFields("alwaysApply: true\nglobs: **/*"), "start", "Body."],
  ["\uFEFF\r\n---\r\nalwaysApply: true # yes\r\n---\r\nBody.\r\n", "start", "Body."],
  [withFields("description: Use: often\nglobs: *.ts"), "on-demand", "Body."],
  [withFields("description: For tests # mostly\nglobs:\nalwaysApply: false"), "start", "a: For tests # mostly"],
  [withFields("description:\nglobs: \nalwaysApply: false"), "on-demand", "Body."],
  [withFields("globs: []\nalwaysApply: false"), "on-demand", "Body."],
  [withFields("metadata:\n  alwaysApply: true"), "on-demand", "Body."],
])("%j loads at %s", (content, load, text) => {
  const { sources, faults } = model({ [RULE]: content });
  expect(sources).toMatchObject([{ load, text }]);
  expect(faults).toEqual([]);
});

test.each(["", "---\nalwaysApply: true\n---"])("%j is no rule, and no loss", (content) => {
  expect(model({ [RULE]: content })).toMatchObject({ arrivals: [], faults: [] });
});

test.each(["*.md, src/**/*.{ts,tsx}", '"*.md,src/**/*.{ts,tsx}"', '\n  - "*.md"\n  - src/**/*.{ts,tsx} # code'])(
  "globs: %j",
  (globs) => {
    const files = { [RULE]: withFields(`globs: ${globs}`) };
    const arrives = (path) => !model(files, { reads: [path] }).sources[0].trigger;
    expect(["a.md", "src/x/a.tsx", "docs/a.md", "a.ts"].map(arrives)).toEqual([true, true, false, false]);
    expect(model(files).faults).toEqual([]);
  },
);

test("a bracket that belongs to a pattern is no list", () => {
  expect(model({ [RULE]: withFields("globs: [ab]*/**, app/**/[id]") }).faults).toEqual([]);
});

test("nested rules wait for their folder, unless the search skips it or .cursorignore hides them", () => {
  const always = withFields("alwaysApply: true");
  const files = { [`p/${RULE}`]: always, [`out/${RULE}`]: always, "q/CLAUDE.md": "q", ".cursorignore": "q/\n" };
  expect(model(files).arrivals).toEqual([`p/${RULE}: a file under p is read`]);
});

test.each([
  ["x".repeat(102_400), "full", 102_400],
  [`${"x".repeat(102_398)}好`, "truncated", 102_398],
])("an instruction file is cut at a whole character: %#", (text, status, length) => {
  const [source] = model({ "CLAUDE.local.md": text }).sources;
  expect([source.status, source.text.length]).toEqual([status, length]);
});

test("a skill with alwaysApply is a rule, and subagents are listed", () => {
  const skill = withFields("alwaysApply: true");
  const { sources } = model({
    ".grok/skills/a/SKILL.md": skill,
    ".claude/agents/b.md": withFields("description: Checks"),
  });
  expect(sources).toMatchObject([
    { kind: "instructions", text: skill },
    { kind: "subagent", text: "b: Checks" },
  ]);
});

test("alwaysApply beside narrow globs is flagged", () => {
  const faults = (globs) => model({ [RULE]: withFields(`globs: ${globs}\nalwaysApply: true`) }).faults;
  expect(faults("src/*.js")).toEqual([`${RULE}:3 warning unscoped-rule`]);
  expect(["", '"**/*"', "*", "**/*.*", "[]"].flatMap(faults)).toEqual([]);
});

test("a .md rule is flagged, but not a README, a linked page or a converted one", () => {
  const names = ["README", "notes", "a", "style"].map((name) => [`.cursor/rules/${name}.md`, "x"]);
  expect(
    model({ ...Object.fromEntries(names), [RULE]: withFields("alwaysApply: true", "See notes.md and style.mdc.") })
      .faults,
  ).toEqual([".cursor/rules/style.md Rename it to style.mdc, and give it alwaysApply, globs or a description."]);
});

test("root files come once, and nested ones with their folder", () => {
  const files = {
    "AGENTS.md": "a",
    "CLAUDE.md": { link: "AGENTS.md" },
    "p/AGENTS.md": "p",
    "fixtures/AGENTS.md": "f",
    "p/x": "x",
  };
  expect(model(files).arrivals).toEqual(["AGENTS.md", "p/AGENTS.md: a file under p is read"]);
  expect(model(files, { reads: ["p/x"] }).arrivals).toEqual(["AGENTS.md", "p/AGENTS.md", "p/x"]);
});

test("skills", () => {
  const { arrivals, faults } = model({
    ".cursor/skills/deep/one/SKILL.md": withFields("name: one"),
    ".claude/skills/one/SKILL.md": withFields("description: A copy"),
    ".claude/skills/bare/SKILL.md": "Written for another agent.",
    ".codex/skills/py/SKILL.md": withFields("description: Python\npaths: '**/*.py'"),
    ".agents/skills/manual/SKILL.md": withFields("description: By hand\ndisable-model-invocation: true"),
    "p/.agents/skills/near/SKILL.md": withFields("description: Near"),
  });
  expect(arrivals).toEqual([
    ".claude/skills/one/SKILL.md",
    ".codex/skills/py/SKILL.md: a file that matches **/*.py is read",
    "p/.agents/skills/near/SKILL.md: a file under p is read",
  ]);
  expect(faults).toEqual([
    ".cursor/skills/deep/one/SKILL.md Add a description to the frontmatter at the top of the file.",
  ]);
});

test("a server sends the names of its tools", () => {
  const tools = { s: { tools: [{ name: "find", description: "Long" }] } };
  const [source] = model({ ".cursor/mcp.json": { mcpServers: { s: { command: "x" } } } }, { tools }).sources;
  expect(source).toMatchObject({ text: "find", server: { delivery: "names", toolsNamed: 1, toolsDescribed: 0 } });
  expect(source.server.expand("${workspaceFolder}${/}${env:A}${input:b}", { A: "a" })).toBe("/repo/a${input:b}");
});

test.each([
  ["{", ":1 warning invalid-config"],
  [{ servers: { s: { command: "x" } } }, ":2 warning ignored-setting"],
  [{ mcpServers: { s: { args: [] } } }, ":3 warning invalid-mcp-manifest"],
  [{ mcpServers: { s: null } }, ":3 warning invalid-mcp-manifest"],
])("mcp.json %j", (content, fault) => {
  expect(model({ ".cursor/mcp.json": content }).faults).toEqual([`.cursor/mcp.json${fault}`]);
});
