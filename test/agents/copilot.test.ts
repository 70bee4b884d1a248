import { expect, test } from "vitest";
import { copilot } from "../../src/agents/copilot/index.ts";
import { modelOf, withFields } from "../support/documented.ts";
import { lint } from "../support/memory.ts";

const MAIN = ".github/copilot-instructions.md";
const DIR = ".github/instructions";
const model = (files, options = {}) => modelOf(copilot, files, { profile: "VS Code", ...options });

test("the CLI comes first and VS Code second, and a plain repository is clean", () => {
  const { prompts, findings } = lint({ [MAIN]: "Run the tests.\n" });
  expect(findings).toEqual([]);
  expect(prompts).toMatchObject([
    { agent: "copilot", profile: "CLI", version: "1.0.102", tokens: { builtin: 10_973 } },
    { agent: "copilot", profile: "VS Code", version: "docs-2026-12", tokens: { builtin: 0 } },
  ]);
  expect(prompts[1].assumed.join()).toContain("VS Code follows its docs");
});

test("a catalogue is neither a mark nor a source", () => {
  const files = {
    "instructions/a.instructions.md": withFields("applyTo: '**'"),
    "agents/a.agent.md": "x",
    ".github/prompts/a.prompt.yml": "x",
  };
  expect(model(files)).toMatchObject({ isDetected: false, arrivals: [], faults: [] });
});

test("other agents' files come too, unless a setting turns them off", () => {
  const files = {
    [MAIN]: "m",
    "AGENTS.md": "a",
    "CLAUDE.md": "c",
    "GEMINI.md": "g",
    "p/AGENTS.md": "p",
    "~/.claude/CLAUDE.md": "h",
  };
  expect(model(files, { user: true }).arrivals).toEqual([MAIN, "AGENTS.md", "CLAUDE.md", "~/.claude/CLAUDE.md"]);
  const settings = '// ours\n{ "chat.useClaudeMdFile": false, }';
  expect(model({ ...files, ".vscode/settings.json": settings }).arrivals).toEqual([MAIN, "AGENTS.md"]);
});

test("path files arrive by applyTo, and Claude's rules by paths", () => {
  const { arrivals, faults } = model({
    [`${DIR}/all.instructions.md`]: withFields('applyTo: "**"'),
    [`${DIR}/cursor.instructions.md`]: withFields("globs: *.py"),
    [`${DIR}/sub/ts.instructions.md`]: withFields("applyTo: '**/*.{ts,tsx}, *.js'"),
    ".claude/rules/a.md": "Always.",
    ".claude/rules/b.md": withFields("paths:\n- src/**"),
  });
  expect(arrivals).toEqual([
    `${DIR}/all.instructions.md`,
    `${DIR}/cursor.instructions.md`,
    `${DIR}/sub/ts.instructions.md`,
    `${DIR}/sub/ts.instructions.md: a file that matches **/*.{ts,tsx} or *.js is read`,
    ".claude/rules/a.md",
    ".claude/rules/b.md: a file that matches src/** is read",
  ]);
  expect(faults).toEqual([`${DIR}/cursor.instructions.md:2 warning ignored-setting`]);
});

test("the settings add and remove folders", () => {
  const locations = { "chat.instructionsFilesLocations": { docs: true, ".claude/rules": false } };
  const files = { "docs/a.instructions.md": withFields("applyTo: **"), "docs/b.md": "x", ".claude/rules/a.md": "x" };
  expect(model({ ...files, ".vscode/settings.json": locations })).toMatchObject({
    arrivals: ["docs/a.instructions.md"],
    faults: [],
  });
});

test("a misnamed path file is flagged, but not a README or a linked page", () => {
  const files = { [MAIN]: "See instructions/db.md", [`${DIR}/db.md`]: "x", [`${DIR}/README.md`]: "x" };
  expect(model({ ...files, [`${DIR}/go-instructions.md`]: withFields("applyTo: '*.go'") }).faults).toEqual([
    `${DIR}/go-instructions.md Rename it to go.instructions.md.`,
  ]);
});

test("skills, agents and prompts", () => {
  const { arrivals, faults } = model({
    ".github/skills/s/SKILL.md": withFields("name: s\ndescription: Skill"),
    ".github/agents/README.md": "About these.",
    ".github/agents/fits.agent.md": withFields("description: Fits", "x".repeat(30_000)),
    ".github/agents/long.md": withFields("description: Long\ntarget: github-copilot", "x".repeat(30_001)),
    ".github/prompts/ship.prompt.md": "Ship it.",
  });
  expect(arrivals).toEqual([
    ".github/skills/s/SKILL.md",
    ".github/agents/fits.agent.md",
    ".github/prompts/ship.prompt.md: you call /ship",
  ]);
  expect(faults).toEqual([".github/agents/long.md:1 warning invalid-config"]);
});

test("each MCP file has its own key", () => {
  const entry = { s: { command: "x" } };
  expect(model({ ".vscode/mcp.json": { mcpServers: entry }, ".mcp.json": { servers: entry } })).toMatchObject({
    arrivals: [],
    faults: [".vscode/mcp.json:2 warning ignored-setting"],
  });
  expect(model({ ".mcp.json": { mcpServers: entry } }).arrivals).toEqual([".mcp.json"]);
});

test.each([
  [128, []],
  [129, [".vscode/mcp.json:3 warning invalid-config"]],
])("%d tools", (length, expected) => {
  const tools = { s: { tools: Array.from({ length }, (_, index) => ({ name: `t${index}`, description: "Does" })) } };
  const { sources, faults } = model({ ".vscode/mcp.json": { servers: { s: { command: "x" } } } }, { tools });
  expect(sources[0].server).toMatchObject({ delivery: "eager", toolsDescribed: length });
  expect(faults).toEqual(expected);
});
