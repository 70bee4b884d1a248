import { describe, expect, test } from "vitest";
import { opencode } from "../../src/agents/opencode/index.ts";
import { rewrittenTokens } from "../../src/prompt/cache.ts";
import { totalsOf } from "../../src/prompt/totals.ts";
import { absolute, briefly, type Files, type Options } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";

const CONFIG = "opencode.json";
const skill = (name: string, description = "Does one job") => `---\nname: ${name}\ndescription: ${description}\n---\n`;

function started(files: Files, options: Options = {}) {
  const { prompts, problems } = opencode.model(
    contextOf(files, { mode: "headless", ...options }),
    absolute(options.cwd ?? "."),
  );
  const [prompt] = prompts;
  if (!prompt) throw new Error("OpenCode gave no prompt");
  const of = (kind: string) => prompt.sources.filter((source) => source.kind === kind);
  return { ...prompt, problems, of, texts: (kind: string) => of(kind).map(({ text }) => text) };
}

/** Errors and warnings, as "severity rule". */
const alarms = (files: Files, options?: Options) =>
  briefly(files, { agents: ["opencode"], ...options })
    .map((finding) => finding.replace(/^\S+ /, ""))
    .filter((finding) => !finding.startsWith("info"));

test.each([
  [CONFIG, true],
  ["pkg/opencode.jsonc", true],
  ["pkg/.opencode/agents/a.md", true],
  ["AGENTS.md", false],
])("%s marks a repository: %s", (path, isDetected) => {
  expect(opencode.detect(contextOf({ [path]: "" }))).toBe(isDetected);
});

describe("stays silent on", () => {
  test.each<[string, Files]>([
    ["one short file", { "AGENTS.md": "Run the tests.\n" }],
    ["an empty config", { [CONFIG]: "" }],
    ["a BOM, comments and CRLF", { [CONFIG]: '\uFEFF// {file:gone}\r\n{"share": "auto",}\r\n' }],
    ["a variable outside a string", { [CONFIG]: '{"tool_output": {"max_lines": {env:LINES}}}' }],
    ["a variable for an action", { [CONFIG]: { permission: { bash: "{env:BASH}" } } }],
    ["a key file in home", { [CONFIG]: { provider: { a: { options: { apiKey: "{file:~/key}" } } } } }],
    ["a switch for another layer's server", { [CONFIG]: { mcp: { docs: { enabled: false } } } }],
    ["a pattern that serves one package", { [CONFIG]: { instructions: ["RULES.md"] }, "pkg/RULES.md": "a" }],
    ["a file that git ignores", { [CONFIG]: { instructions: ["mine.md"] }, ".gitignore": "mine.md" }],
    ["paths that we may not look at", { [CONFIG]: { instructions: ["~/a.md", "../b.md", "{env:X}/c.md"] } }],
    ["a CLAUDE.md that points to AGENTS.md", { "AGENTS.md": "a", "CLAUDE.md": "@AGENTS.md\nUse plan mode." }],
    ["a linked CLAUDE.md", { "AGENTS.md": "a", "CLAUDE.md": { link: "AGENTS.md" } }],
    ["a clash only inside a package", { "pkg/AGENTS.md": "a", "CLAUDE.md": "b" }],
    ["copies of a skill", { ".claude/skills/a/SKILL.md": skill("a"), ".agents/skills/a/SKILL.md": skill("a") }],
    ["a colon in a description", { ".opencode/skills/a/SKILL.md": skill("a", "Use when: asked") }],
    ["a template in a skill", { ".opencode/skills/a/SKILL.md": skill("a"), ".opencode/skills/a/t/SKILL.md": "x" }],
    ["an agent that a plugin may add", { [CONFIG]: { default_agent: "other" } }],
  ])("%s", (_, files) => expect(alarms(files)).toEqual([]));
});

describe("reports", () => {
  const rule = "---\nglobs: *.ts\n---\nNo any.\n";
  test.each<[string, object | string, Files?]>([
    ["error invalid-config", "{"],
    ["error invalid-config", "[]"],
    ["error invalid-config", { permissions: [] }],
    ["error invalid-config", { instructions: "a.md" }],
    ["error invalid-config", { permission: { bash: "never" } }],
    ["error invalid-config", { default_agent: "explore" }],
    ["error invalid-config", { agent: { a: { prompt: "{file:gone.md}" } } }],
    ["error invalid-config", {}, { ".opencode/agents/a.md": "---\ntools: Read, Grep\n---\n" }],
    ["error invalid-frontmatter", {}, { ".opencode/skills/a/SKILL.md": "---\ndescription: Does one job\n---\n" }],
    ["warning ignored-setting", { mcpServers: { a: {} } }],
    ["warning ignored-setting", { mcp: { a: { command: "a", enabled: true } } }],
    ["warning ignored-setting", { compaction: { model: "a/b" } }],
    ["warning ignored-setting", { permission: { write: "deny" } }],
    ["warning ignored-setting", { agent: { build: { variant: "max" } } }],
    ["warning ignored-setting", { agent: { build: { model: "anthropic/claude-sonnet-4-5", variant: "low" } } }],
    ["warning ignored-setting", { model: "anthropic/claude-sonnet-4-6", compaction: { buffer: 9000 } }],
    ["warning broken-import", { instructions: ["docs/*.md"] }],
    ["warning broken-import", { instructions: ["~/notes/**/*.md"] }],
    ["warning broken-import", {}, { ".opencode/opencode.json": { instructions: ["a.md"] }, ".opencode/a.md": "a" }],
    ["warning broken-import", {}, { "AGENTS.md": "@a.md\n", "a.md": "a" }],
    ["warning unscoped-rule", { instructions: ["*.mdc"] }, { "a.mdc": rule }],
    ["warning unscoped-rule", { instructions: ["**/R.md"] }, { "node_modules/a/R.md": "a" }],
    ["warning shadowed-file", {}, { "AGENTS.md": "", "CLAUDE.md": "Run the tests before each commit.\n" }],
    [
      "warning shadowed-file",
      {},
      { ".agents/skills/a/SKILL.md": skill("a"), ".opencode/skill/a/SKILL.md": skill("a", "Other") },
    ],
    ["warning unread-file", {}, { ".opencode/AGENTS.md": "Run the tests.\n" }],
  ])("%s for %j %j", (finding, config, files) => expect(alarms({ [CONFIG]: config, ...files })).toEqual([finding]));

  test("a server entry in another agent's format", () => {
    const { problems } = started({ [CONFIG]: { mcp: { a: { command: "node" } } } });
    expect(problems.map(({ remedy }) => remedy.text)).toEqual([expect.stringContaining('needs the key "type"')]);
  });
});

describe("config", () => {
  test("the root's .opencode beats a nearer one, and the environment beats both", () => {
    const files = { ".opencode/opencode.json": { model: "a/root" }, "pkg/.opencode/opencode.json": { model: "a/pkg" } };
    const modelWith = (env = {}) => started(files, { cwd: "pkg", env }).settings.model?.value;
    expect([modelWith(), modelWith({ OPENCODE_CONFIG_CONTENT: '{"model":"a/env"}' })]).toEqual(["a/root", "a/env"]);
  });

  test("newer spellings are translated, and the older wins", () => {
    const config = {
      agents: { build: { system: "Be brief. {file:p.md}" }, compaction: { model: "a/new" } },
      agent: { compaction: { model: "a/old" } },
      skills: ["extra"],
      mcp: {
        servers: { on: { type: "local", command: ["a"] }, off: { type: "local", command: ["a"], disabled: true } },
      },
    };
    const prompt = started({ [CONFIG]: config, "p.md": " Test. \n", "extra/a/SKILL.md": skill("a") });
    expect(prompt.texts("instructions")).toEqual(["Be brief. ", "Test."]);
    expect([...prompt.of("mcp"), ...prompt.of("skill")].map(({ name }) => name)).toEqual(["on", "a"]);
    expect(prompt.settings.compactionModel?.value).toBe("a/old");
  });

  test("an agent's rules come after the top level's", () => {
    const config = { mcp: { "a.b": { type: "remote", url: "https://example.com" } }, tools: { "a_b*": false } };
    const tools = { "a.b": { tools: [{ name: "get" }, { name: "put" }], instructions: "Ask first." } };
    const sent = (more: object) => started({ [CONFIG]: { ...config, ...more } }, { tools }).texts("mcp")[0];
    expect(sent({})).toBe("");
    expect(sent({ agent: { build: { tools: { a_b_get: true } } } })?.match(/a_b_\w+|Ask first/g)).toEqual([
      "a_b_get",
      "Ask first",
    ]);
  });
});

test("a URL is listed without its credentials, and a change rewrites the whole base prompt", () => {
  const prompt = started({ [CONFIG]: { instructions: ["https://me:pass@example.com/a.md?key=1"] } });
  const [url] = prompt.of("instructions");
  expect(url).toMatchObject({ name: "https://example.com/a.md", changes: { from: { kind: "url" } } });
  expect(url && rewrittenTokens(prompt, url)).toBe(totalsOf(prompt, "/repo").total);
});

describe("reads", () => {
  test("a nested file waits for a read in its folder", () => {
    const files = { "a/CLAUDE.md": "a", "a/x.ts": "x" };
    const triggers = (reads: string[]) =>
      started(files, { reads })
        .of("instructions")
        .map(({ trigger }) => trigger?.when);
    expect([triggers([]), triggers(["a/x.ts"])]).toEqual([["a file under a is read"], [undefined]]);
  });

  test.each([
    ["a\n".repeat(2001), [[1, 2000]], "line"],
    [`${"a".repeat(99)}\n`.repeat(600), [[1, 512]], "byte"],
    [`a\n${"a".repeat(2001)}\n`, [[1, 1]], "character"],
  ])("a read is cut %#", (text, sentLines, unit) => {
    expect(started({ x: text }, { reads: ["x"] }).of("other")).toMatchObject([
      { sentLines, loss: { budget: { unit } } },
    ]);
  });
});

describe("settings", () => {
  const build = (model: string, more: object) => ({ agent: { build: { model, ...more } } });
  test.each([
    [{}, { mode: "off" }],
    [{ model: "anthropic/claude-sonnet-5-5" }, { mode: "adaptive" }],
    [{ model: "openai/gpt-5.4" }, { mode: "effort", effort: "medium" }],
    [{ agent: { build: { variant: "max" } } }, { mode: "off" }],
    [build("anthropic/claude-sonnet-4-5", { variant: "max" }), { mode: "budget", budgetTokens: 31_999 }],
    [{ agents: { build: { model: "anthropic/claude-opus-4-7#xhigh" } } }, { mode: "effort", effort: "xhigh" }],
    [build("openai/gpt-5.4", { reasoningEffort: "high" }), { mode: "effort", effort: "high" }],
  ])("thinking under %j", (config, thinking) => {
    expect(started({ [CONFIG]: config }).settings.thinking?.value).toEqual(thinking);
  });

  test.each([
    [{ compaction: { reserved: 500_000 } }, 968_000],
    [{ model: "openai/gpt-5.2", compaction: { reserved: 72_000 } }, 200_000],
    [{ model: "a/b", provider: { a: { models: { b: { limit: { context: 32_000, output: 4000 } } } } } }, 28_000],
  ])("compaction under %j starts at %i", (config, tokens) => {
    expect(started({ [CONFIG]: config }).settings.compaction?.value.triggerTokens).toBe(tokens);
  });
});
