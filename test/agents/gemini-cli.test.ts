import { describe, expect, test } from "vitest";
import { geminiCli } from "../../src/agents/gemini-cli/index.ts";
import { absolute, briefly, type Files, type Options } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";

const PROJECT = ".gemini/settings.json";
const USER = "~/.gemini/settings.json";
const TRUST = "~/.gemini/trustedFolders.json";

function started(files: Files, options: Options = {}) {
  const context = contextOf(files, options);
  const { prompts, problems } = geminiCli.model(context, absolute(options.cwd ?? "."));
  const [prompt] = prompts;
  if (!prompt) throw new Error("Gemini CLI gave no prompt");
  const paths = (kind: string) =>
    prompt.sources
      .filter((source) => source.kind === kind && !source.trigger)
      .map(({ path = "" }) => context.tree.show(path));
  return { ...prompt, problems, paths, kinds: problems.map(({ kind }) => kind) };
}

const skill = (name: string, extra = "") => `---\nname: ${name}\ndescription: Does ${name}.\n${extra}---\nBody\n`;

test.each([
  ["GEMINI.md", true],
  ["pkg/GEMINI.md", true],
  [PROJECT, true],
  ["pkg/.gemini/commands/ship.toml", true],
  [".gemini/config.yaml", false],
  [".gemini/styleguide.md", false],
  [".agents/skills/a/SKILL.md", false],
  ["AGENTS.md", false],
])("%s is a mark: %s", (path, isMark) => {
  expect(geminiCli.detect(contextOf({ [path]: "" }))).toBe(isMark);
});

test("one short file gets no error or warning", () => {
  expect(briefly({ "GEMINI.md": "Run the tests.\n" }).filter((line) => !line.includes(" info "))).toEqual([]);
});

describe("settings files", () => {
  test.each([
    ["// a comment\n{}", []],
    ['{"a": 1,}', ["invalid-config"]],
    ["\uFEFF{}", ["invalid-config"]],
    ["", ["invalid-config"]],
    ["[]", ["invalid-config"]],
    ['{"context": {"discoveryMaxDirs": 50}}', ["ignored-setting"]],
    ['{"contextFileName": "AGENTS.md"}', ["ignored-setting"]],
    ['{"mcpServers": {"a": {"args": []}}}', ["invalid-mcp-manifest"]],
    ['{"mcpServers": {"a": {"httpUrl": "https://example.com", "note": 1}}}', []],
  ])("%j gives %j", (text, kinds) => {
    expect(started({ [PROJECT]: text }).kinds).toEqual(kinds);
  });

  test("the root's settings are only info to a start in a package", () => {
    const { problems } = started({ [PROJECT]: {}, "pkg/GEMINI.md": "x" }, { cwd: "pkg" });
    expect(problems).toMatchObject([{ kind: "ignored-setting", maxSeverity: "info" }]);
  });

  test("cost settings", () => {
    const { settings } = started({
      [PROJECT]: { model: { compressionThreshold: 1 }, tools: { truncateToolOutputThreshold: 0 } },
    });
    expect(settings.compaction).toMatchObject({ origin: "file", value: { isOn: false } });
    expect(settings.outputCaps?.[0]?.value.limit).toBe(Infinity);
    const unset = started({ [PROJECT]: { model: { compressionThreshold: 0 } } }).settings;
    expect(unset.compaction).toMatchObject({ origin: "default", value: { triggerTokens: 524_288 } });
  });
});

describe("trust", () => {
  test.each([
    [{}, {}, false],
    [{ "/repo": "TRUST_FOLDER" }, {}, true],
    [{ "/other": "TRUST_PARENT" }, {}, true],
    [{ "/": "TRUST_FOLDER", "/repo": "DO_NOT_TRUST" }, {}, false],
    [{ "/repo": "TRUST_FOLDER" }, { GEMINI_CLI_TRUST_WORKSPACE: "false" }, false],
  ])("%j with %j: %s", (rules, env, isTrusted) => {
    const files = { [TRUST]: rules, [USER]: { mcpServers: { a: { command: "a" } } }, "GEMINI.md": "x" };
    const { paths } = started({ ...files, "~/.gemini/GEMINI.md": "y" }, { user: true, env });
    expect(paths("instructions")).toEqual(["~/.gemini/GEMINI.md", ...(isTrusted ? ["GEMINI.md"] : [])]);
    expect(paths("mcp")).toHaveLength(Number(isTrusted));
  });
});

describe("context files", () => {
  test("sort by path, not by depth", () => {
    const files = { "GEMINI.md": "a", "API/GEMINI.md": "b", "API/v1/GEMINI.md": "c" };
    expect(started(files, { cwd: "API/v1" }).paths("instructions")).toEqual([
      "API/GEMINI.md",
      "API/v1/GEMINI.md",
      "GEMINI.md",
    ]);
  });

  test("AGENTS.md is missed only when nothing else is sent", () => {
    const remedyFor = (files: Files) => started({ "AGENTS.md": "Rules.", ...files }).passedOver[0]?.remedy;
    expect(remedyFor({})?.edits?.[0]?.value).toEqual(["AGENTS.md"]);
    expect(remedyFor({ "GEMINI.md": "Other rules." })).toBeUndefined();
    expect(remedyFor({ [PROJECT]: { context: { fileName: "AGENTS.md" } } })).toBeUndefined();
  });

  test("one further down waits for a read below it", () => {
    const files = { "a/GEMINI.md": "x", "a/x.js": "1" };
    const trigger = started(files).sources.at(-1)?.trigger;
    expect(["/repo/a/x.js", "/repo/ab/x.js"].map((path) => trigger?.matches?.(path))).toEqual([true, false]);
    expect(started(files, { reads: ["a/x.js"] }).paths("instructions")).toEqual(["a/GEMINI.md"]);
  });

  test("an extension that is off in this folder adds nothing", () => {
    const files = {
      "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1", contextFileName: "KIT.md" },
      "~/.gemini/extensions/kit/KIT.md": "x",
    };
    const off = { "~/.gemini/extensions/extension-enablement.json": { kit: { overrides: ["!/repo/*"] } } };
    expect(started(files, { user: true }).paths("instructions")).toEqual(["~/.gemini/extensions/kit/KIT.md"]);
    expect(started({ ...files, ...off }, { user: true }).paths("instructions")).toEqual([]);
  });
});

describe("imports", () => {
  test.each([
    ["@a.md", [], []],
    ["Write to me@example.com, or (@someone) @ noon", [], []],
    ["Use `npm i @types/node` and\n```\n@Override\n```", [], []],
    ["``a ` @b``", [], []],
    ["Install @types/node first", ["altered-text"], []],
    ["~~~\n@Override\n~~~", ["altered-text"], []],
    ["See @a.md.", ["broken-import"], ["broken-import"]],
    ["@gone.md", ["broken-import"], ["broken-import"]],
    ["@~/notes.md", ["broken-import"], ["broken-import"]],
    ["@../outside.md", ["broken-import"], ["broken-import"]],
  ])("%j gives %j, and %j when flat", (text, inTree, whenFlat) => {
    const files = { "GEMINI.md": text, "a.md": "A" };
    expect(started(files).kinds).toEqual(inTree);
    expect(started({ ...files, [PROJECT]: { context: { importFormat: "flat" } } }).kinds).toEqual(whenFlat);
  });

  test("the sixth level is broken", () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.md`, n < 6 ? `@./${n + 1}.md` : "End"]));
    expect(started({ "GEMINI.md": "@./1.md", ...chain }).problems).toMatchObject([
      { kind: "broken-import", at: { path: "/repo/5.md" } },
    ]);
  });

  test("fan-out is bounded, and said to be", () => {
    const fan = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, `@./${n + 1}.md\n`.repeat(n < 5 ? 30 : 0)]));
    const { paths, notCounted } = started({ "GEMINI.md": "@./1.md", ...fan });
    expect([paths("instructions").length, notCounted]).toEqual([1001, ["some imports"]]);
  });
});

describe("skills and subagents", () => {
  test.each([
    [".gemini/skills/a/SKILL.md", `\uFEFF${skill("a").replaceAll("\n", "\r\n")}`, undefined],
    [".gemini/skills/a/SKILL.md", "---\nname: a\ndescription: Use when: asked\n---\n", undefined],
    [".gemini/skills/a/SKILL.md", "---\ndescription: x\n---\n", "invalid"],
    [".gemini/skills/a/SKILL.md", "# A\n", "invalid"],
    [".gemini/skills/group/a/SKILL.md", skill("a"), "wrong-place"],
    [".gemini/agents/a.md", skill("a"), "disabled"],
    [".gemini/agents/a.md", skill("a", "color: red\n"), "invalid"],
    [".gemini/agents/README.md", "# Agents\n", undefined],
  ])("%s with %j is passed over as %s", (path, text, reason) => {
    expect(started({ [path]: text }).passedOver[0]?.reason).toBe(reason);
  });

  test("a hidden twin needs a remedy only when it differs", () => {
    const twin = (text: string) =>
      started({ ".gemini/skills/a/SKILL.md": text, ".agents/skills/a/SKILL.md": skill("a") }).passedOver[0];
    expect(twin(skill("a"))).toMatchObject({ reason: "shadowed", isNormal: true });
    expect(twin(`${skill("a")}More\n`)?.remedy?.text).toMatch(/^Rename/);
  });
});

test("an MCP server needs trust only when headless, and a long tool name loses its middle", () => {
  const files = { [PROJECT]: { mcpServers: { a: { command: "a" } } } };
  const tools = { a: { tools: [{ name: "t".repeat(70) }] } };
  const server = (mode: Options["mode"]) => started(files, { tools, mode }).sources.find(({ kind }) => kind === "mcp");
  expect(server("interactive")?.text).toContain(`"mcp_a_${"t".repeat(24)}...${"t".repeat(30)}"`);
  expect(server("headless")).toMatchObject({ tokens: 0, server: { toolsNamed: 0 } });
});
