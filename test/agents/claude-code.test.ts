import { describe, expect, test } from "vitest";
import { claudeCode } from "../../src/agents/claude-code/index.ts";
import { totalsOf } from "../../src/prompt/totals.ts";
import { absolute, briefly, type Files, lint, type Options, ROOT } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";
import { skill, skills } from "../support/text.ts";

const SETTINGS = ".claude/settings.json";
const SKILL = ".claude/skills/s/SKILL.md";
const SUBAGENT = ".claude/agents/a.md";
const SERVER = { command: "serve" };
const OLDER = "claude-sonnet-4-6";

function started(files: Files, options: Options = {}) {
  const context = contextOf(files, { mode: "headless", ...options });
  const { prompts, problems, unchecked } = claudeCode.model(context, absolute(options.cwd ?? "."));
  const [prompt] = prompts;
  if (!prompt) throw new Error("Claude Code gave no prompt");
  const texts = (kind: string) => prompt.sources.filter((source) => source.kind === kind).map(({ text }) => text);
  return { ...prompt, problems, unchecked, texts, total: totalsOf(prompt, ROOT).total };
}

const configured = (settings: object, options?: Options) => started({ [SETTINGS]: settings }, options);
const alarms = (files: Files, options?: Options) => briefly(files, options).filter((line) => !line.includes(" info "));
const fenced = (yaml: string, body = "Steps.\n") => `---\n${yaml}\n---\n${body}`;
const onStart = (command: string, matcher?: string) => ({
  hooks: { SessionStart: [{ matcher, hooks: [{ type: "command", command }] }] },
});

describe("detection", () => {
  test.each([
    ["CLAUDE.md", true],
    ["pkg/CLAUDE.md", true],
    [SKILL, true],
    ["AGENTS.md", false],
    ["fixtures/CLAUDE.md", false],
  ])("%s", (path, isFound) => {
    expect(lint({ [path]: "Test first.\n" }).prompts.some(({ agent }) => agent === "claude-code")).toBe(isFound);
  });
});

describe("built-in sizes agree with recordings", () => {
  const eager = { ENABLE_TOOL_SEARCH: "false" };
  test.each([
    [{ model: "sonnet" }, "headless", 11_099],
    [{ model: "claude-sonnet-5" }, "headless", 18_844],
    [{ model: "glm-5" }, "headless", 10_776],
    [{ model: "us.anthropic.claude-sonnet-4-5-20250929-v1:0" }, "headless", 18_885],
    [{ model: OLDER }, "interactive", 20_033],
    [{ model: OLDER, env: eager }, "headless", 28_251],
    [{ model: OLDER, disableBundledSkills: true }, "headless", 21_625],
    [{ disableWorkflows: true }, "headless", 9478],
    [{ includeGitInstructions: false }, "headless", 10_391],
    [{ autoMemoryEnabled: false }, "headless", 10_403],
    [{ skillOverrides: { "workflow-authoring": "off" } }, "headless", 15_011],
  ] as const)("%j, %s", (settings, mode, recorded) => {
    expect(Math.abs(configured(settings, { mode }).total - recorded)).toBeLessThan(20);
  });
});

describe("settings files", () => {
  test.each([
    ['{ "model": "sonnet", }', "error invalid-config"],
    ['{ "model": "sonnet", "autoCompactEnabled": "no" }', "error invalid-config"],
    ['{ "skillListingBudgetFraction": 2 }', "error invalid-config"],
    ['{ "hooks": { "PreToolUse": [{ "command": "x" }] } }', "error invalid-config"],
    ['{ "effortLevel": "max" }', "warning ignored-setting"],
    ['{ "alwaysThinkingEnabled": false }', "warning ignored-setting"],
    ['{ "disableBundledSkills": true }', "warning ignored-setting"],
    ['{ "mcpServers": { "a": { "command": "x" } } }', "warning ignored-setting"],
    ['{ "env": { "CLAUDE_CODE_AUTO_COMPACT_WINDOW": "500k" } }', "warning ignored-setting"],
    ['{ "effortLevel": "xhigh" }', "warning thinking-high"],
  ])("%s", (text, finding) => {
    expect(alarms({ [SETTINGS]: text })).toEqual([`${SETTINGS}:1 ${finding}`]);
  });

  test.each([
    "",
    '\uFEFF{ "unknown": 1 }\r\n',
    '{ "disableBundledSkills": true, "disableWorkflows": true }',
    `{ "model": "${OLDER}", "alwaysThinkingEnabled": false }`,
  ])("%j is fine", (text) => {
    expect(alarms({ [SETTINGS]: text })).toEqual([]);
  });

  test("a voided file loses its valid keys too", () => {
    expect(configured({ model: "sonnet", language: 1 }).settings.model?.origin).toBe("default");
  });

  test("a package does not get the root's, and advice is given once", () => {
    const files = { [SETTINGS]: { model: "sonnet" }, "pkg/CLAUDE.md": "Test first.\n", "lib/CLAUDE.md": "Lint.\n" };
    expect(started(files, { cwd: "pkg" }).settings.model?.value).toBe("claude-opus-5-6");
    expect(briefly(files).filter((line) => line.includes("ignored-setting"))).toHaveLength(1);
  });
});

describe("cost settings", () => {
  test.each([
    [{}, { mode: "adaptive", effort: "medium" }],
    [
      { effortLevel: "low", env: { CLAUDE_CODE_EFFORT_LEVEL: "max" } },
      { mode: "effort", effort: "max" },
    ],
    [{ env: { MAX_THINKING_TOKENS: "0" } }, { mode: "adaptive", effort: "medium" }],
    [{ model: OLDER, alwaysThinkingEnabled: false }, { mode: "off" }],
    [{ model: "claude-haiku-4-5" }, { mode: "budget", budgetTokens: 31_999 }],
  ])("thinking with %j", (settings, thinking) => {
    expect(configured(settings).settings.thinking?.value).toEqual(thinking);
  });

  test("the default model takes the user's effort only from modelSettings", () => {
    const effortWith = (settings: object) =>
      started({ "~/.claude/settings.json": settings }, { user: true }).settings.thinking?.value.effort;
    expect(effortWith({ effortLevel: "low" })).toBe("medium");
    expect(effortWith({ modelSettings: { "claude-opus-5-6": { effortLevel: "low" } } })).toBe("low");
  });

  test("caching is turned off for one family at a time", () => {
    const env = { DISABLE_PROMPT_CACHING_SONNET: "1" };
    expect(configured({ env }).settings.caching?.value.mode).toBe("breakpoints");
    expect(configured({ env, model: "sonnet" }).settings.caching?.value.mode).toBe("off");
  });

  test("compaction starts a reserve below its window", () => {
    expect(configured({}).settings.compaction?.value.triggerTokens).toBe(967_000);
    expect(configured({ autoCompactWindow: 200_000 }).settings.compaction?.value.triggerTokens).toBe(167_000);
  });
});

describe("skills", () => {
  test.each([
    [fenced("description: |\n  a <b>\n\n  c"), "- s: a &lt;b&gt; c\n"],
    [fenced("name: other\ndescription: a"), "- s (other): a\n"],
    [fenced("when_to_use: often", "# Head\n"), "- s: Head - often\n"],
    [fenced("name: s", ""), "- s: Skill\n"],
  ])("%j is listed", (content, entry) => {
    expect(started({ [SKILL]: content }).texts("skill")).toEqual([entry]);
  });

  test.each([
    [SKILL, fenced("description: Closes #12 and others"), "2 warning invalid-frontmatter"],
    [SKILL, fenced("description: Use for:"), "2 warning invalid-frontmatter"],
    [SKILL, `\n${skill("s")}`, "1 warning invalid-frontmatter"],
    [SKILL, skill("s", "a".repeat(1537)), "3 warning truncated-description"],
    [".claude/skills/s.md", skill("s"), "1 warning unread-file"],
    [".claude/skills/group/s/SKILL.md", skill("s"), "1 warning unread-file"],
    [SUBAGENT, fenced("description: Reviews."), "1 error invalid-frontmatter"],
  ])("%s with %j", (path, content, finding) => {
    expect(alarms({ [path]: content })).toEqual([`${path}:${finding}`]);
  });

  test("notes beside skills and subagents, and commands without frontmatter, are fine", () => {
    expect(
      alarms({
        [SKILL]: skill("s", "Writes C# code: fast"),
        ".claude/skills/README.md": "Our skills.\n",
        ".claude/skills/s/examples/SKILL.md": skill("example"),
        ".claude/agents/README.md": "Our subagents.\n",
        ".claude/commands/ship.md": "Ship it.\n",
      }),
    ).toEqual([]);
  });

  test("a skill of ours frees the room of the bundled one that it replaces", () => {
    const reserved = (files: Files) =>
      started(files).budgets.find(({ covers }) => covers === "listing")?.claims[0]?.spent;
    expect(reserved({})).toBe(6314);
    expect(reserved({ ".claude/skills/dataviz/SKILL.md": skill("dataviz") })).toBe(6314 - 1448);
  });

  test("the remedy for an overflow mends it", () => {
    const files = skills(".claude/skills", 30, "a ".repeat(500).trim());
    const help = lint(files).findings.find(({ rule }) => rule === "skill-listing-overflow")?.help;
    const fraction = Number(/skillListingBudgetFraction to ([\d.]+) in/.exec(help ?? "")?.[1]);
    expect(fraction).toBeGreaterThan(0.01);
    const mended = started({ ...files, [SETTINGS]: { skillListingBudgetFraction: fraction } });
    expect(mended.sources.filter(({ loss }) => loss)).toEqual([]);
  });

  test("a subagent names its tools", () => {
    const files = { [SUBAGENT]: skill("a", "Reviews.", "tools: Read Grep,Bash(git a, b)\ndisallowedTools: Grep\n") };
    expect(started(files).texts("subagent")).toEqual(["- a: Reviews. (Tools: Read, Bash(git a, b))\n"]);
  });
});

describe("MCP servers", () => {
  const tools = {
    a: {
      tools: [
        { name: "get.one", description: "Gets." },
        { name: "put", description: "Puts.", _meta: { "anthropic/alwaysLoad": true } },
      ],
    },
  };
  const sent = (settings: object) => {
    const files = { ".mcp.json": { mcpServers: { a: SERVER } }, [SETTINGS]: settings };
    const server = started(files, { tools }).sources.find(({ kind }) => kind === "mcp")?.server;
    return [server?.toolsNamed, server?.toolsDescribed];
  };

  test.each([
    [{}, [2, 1]],
    [{ permissions: { deny: ["mcp__a__get_*"] } }, [1, 1]],
    [{ env: { ENABLE_TOOL_SEARCH: "auto" } }, [2, 2]],
    [{ env: { ENABLE_TOOL_SEARCH: "auto:0" } }, [2, 1]],
    [{ permissions: { deny: ["ToolSearch"] } }, [2, 2]],
  ])("tools named and described with %j", (settings, counts) => {
    expect(sent(settings)).toEqual(counts);
  });

  test.each([
    [{ url: "https://example.com" }, ["invalid-mcp-manifest"]],
    [{ type: "local", ...SERVER }, ["invalid-mcp-manifest"]],
    [{ type: "http" }, ["invalid-mcp-manifest"]],
    [{ ...SERVER, env: { PORT: 1 } }, ["invalid-mcp-manifest"]],
    [{ ...SERVER, disabled: true }, ["ignored-setting"]],
    [{ type: "streamable-http", url: "https://example.com", timeout: 5 }, []],
  ])("%j", (entry, kinds) => {
    expect(started({ ".mcp.json": { mcpServers: { a: entry } } }).problems.map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe("hooks", () => {
  const volatility = (settings: object, script = "") =>
    briefly({ "CLAUDE.md": "Test first.\n", [SETTINGS]: settings, "start.sh": script })
      .filter((line) => line.endsWith("volatile-hook"))
      .map((line) => line.split(" ")[1]);

  test.each(["date", 'echo "Now: $(date +%H:%M)"', "git status; echo $RANDOM", "bash start.sh"])(
    "%s changes",
    (command) => {
      const script = 'NOW=$(date -u)\necho "It is $NOW"\n';
      expect(volatility({ model: OLDER, ...onStart(command) }, script)).toEqual(["warning"]);
      expect(volatility(onStart(command), script)).toEqual([]);
    },
  );

  test.each(["date >> log", "date +%F", "echo up to date", "echo '$(date)'", "./start.sh"])(
    "%s does not",
    (command) => {
      expect(volatility({ model: OLDER, ...onStart(command) }, '{\necho "$(date)"\n} >> log\n')).toEqual([]);
    },
  );

  test.each([
    [onStart('cat "$CLAUDE_PROJECT_DIR"/notes.md', "startup|resume"), ["Notes.\n"]],
    [onStart("cat notes.md", "compact"), []],
    [onStart("cat notes.md | head"), []],
    [{ ...onStart("cat notes.md"), disableAllHooks: true }, []],
  ])("what %j prints", (settings, texts) => {
    expect(started({ [SETTINGS]: settings, "notes.md": "Notes.\n" }).texts("other")).toEqual(texts);
  });
});

describe("what our own limits leave unchecked", () => {
  const complex = "*a*a*a*a*a*a*a*a";
  const deep = `${"[".repeat(200)}${"]".repeat(200)}`;
  const long = fenced(`name: a\ndescription: ${"x".repeat(120_000)}`);
  const RULE = ".claude/rules/r.md";

  test.each([
    [SETTINGS, "content", deep],
    ["~/.claude.json", "content", deep],
    [".mcp.json", "content", deep],
    [RULE, "content", long],
    [SKILL, "content", long],
    [`pkg/${SKILL}`, "content", long],
    [".claude/skills/stray.md", "content", long],
    [".claude/commands/c.md", "content", long],
    [".claude/output-styles/mine.md", "content", long],
    [SUBAGENT, "content", long],
    [SETTINGS, "patterns", { permissions: { deny: [`mcp__${complex}`] } }],
    [SETTINGS, "patterns", { claudeMdExcludes: [`**/${complex}`] }],
    [RULE, "patterns", fenced(`paths: "${complex}"`)],
    [SKILL, "patterns", fenced(`paths: "${complex}"`)],
    ["CLAUDE.md", "imports", "@a ".repeat(2001)],
    ["CLAUDE.md", "markdown", `@a.md ${"*b* ".repeat(3000)}`],
  ])("%s: %s", (path, of, content) => {
    const files = { [SETTINGS]: { outputStyle: "mine" }, [path]: content };
    expect(started(files, { user: true }).unchecked).toMatchObject([{ path: absolute(path), of }]);
  });

  test("a rule on how a tool is used is never matched, however complex", () => {
    expect(configured({ permissions: { deny: [`Bash(${complex})`] } }).unchecked).toEqual([]);
  });
});

test.each([
  [{}, "adaptive", "medium", "default"],
  [{ model: OLDER, alwaysThinkingEnabled: true }, "adaptive", "high", "default"],
  [{ model: "claude-opus-4-7" }, "adaptive", "xhigh", "default"],
  [{ effortLevel: "medium" }, "effort", "medium", "file"],
])("thinking under %j is %s at %s effort, from a %s", (settings, mode, effort, origin) => {
  expect(configured(settings).settings.thinking).toMatchObject({ value: { mode, effort }, origin });
});

test.each([
  [{}, undefined],
  [{ effortLevel: "low" }, undefined],
  [{ model: OLDER }, `Set effortLevel to "medium" in ${SETTINGS}.`],
])("under %j, a lower effort is offered only if there is one to save", (settings, text) => {
  expect(configured(settings).settings.thinking?.remedy?.text).toBe(text);
});

describe("the root's settings, from a subfolder", () => {
  const said = (settings: object, files: Files = {}) =>
    started({ [SETTINGS]: settings, "pkg/CLAUDE.md": "Use tabs.\n", ...files }, { cwd: "pkg" }).problems.map(
      ({ message }) => message("it")[0],
    );

  test.each([
    [{ model: OLDER }, "model does"],
    [{ env: { DISABLE_PROMPT_CACHING: "1" } }, "DISABLE_PROMPT_CACHING does"],
    [{ effortLevel: "low", disableWorkflows: true }, "effortLevel and disableWorkflows do"],
  ])("%j is missed", (settings, start) => {
    expect(said(settings)).toEqual([`${start} not apply when it is started in a subfolder`]);
  });

  test.each([
    [{ ...onStart("bash hook.sh"), permissions: { deny: ["Bash(sudo *)"] }, statusLine: {} }, {}],
    [{ effortLevel: "medium", model: "opus", env: { DEBUG: "1" } }, {}],
    [{ effortLevel: "low" }, { ".claude/settings.local.json": { effortLevel: "high" } }],
    [{ effortLevel: "low" }, { [`pkg/${SETTINGS}`]: {} }],
  ])("%j is not missed beside %j", (settings, files) => expect(said(settings, files)).toEqual([]));
});
