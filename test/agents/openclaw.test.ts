import { describe, expect, test } from "vitest";
import { cli, folderWith } from "../support/cli.ts";
import { briefly, type Files, lint, type Options, report } from "../support/memory.ts";
import { lines } from "../support/text.ts";

const WORKSPACE = { "AGENTS.md": lines(3), "SOUL.md": lines(2), "IDENTITY.md": lines(2), "USER.md": lines(1) };
const inside = (folder: string, files: Record<string, string> = WORKSPACE) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const SONNET = "anthropic/claude-sonnet-4-6";
const config = (defaults = {}, rest = {}, agents = {}) => ({
  "openclaw.json": { agents: { defaults: { model: SONNET, ...defaults }, ...agents }, ...rest },
});
const promptOf = (files: Files, options?: Options) => report(files, options).prompts[0];
const sent = (files: Files, options?: Options) =>
  promptOf(files, options)?.sources.flatMap(({ path, name }) => (path && !name ? [path] : []));
const agentsIn = (files: Files, options?: Options) => lint(files, options).prompts.map(({ agent }) => agent);
const found = (rule: string, files: Files, options?: Options) =>
  lint(files, options).findings.filter((finding) => finding.rule === rule);

describe("detection", () => {
  test.each<Files>([
    { "USER.md": "x" },
    { "AGENTS.md": "x", "USER.md": "x", "memory/a.md": "x" },
    { "docs/IDENTITY.md": "x" },
    { ...inside("examples/bot"), "examples/bot/openclaw.json": "{}" },
  ])("an ordinary repository is no workspace: %j", (files) => {
    expect(agentsIn(files)).not.toContain("openclaw");
  });

  test("a workspace's AGENTS.md is not taken to mean Codex", () => {
    expect(agentsIn(WORKSPACE)).toEqual(["openclaw"]);
    expect(agentsIn(inside("bot"))).toEqual(["openclaw"]);
  });

  test("from the state folder, with no git", async () => {
    const text = JSON.stringify({
      agents: { defaults: { workspace: "/Users/ann/.openclaw/workspace", bootstrapMaxChars: 500 } },
    });
    const home = folderWith({
      ".openclaw/openclaw.json": text,
      ...inside(".openclaw/workspace", { "SOUL.md": lines(20) }),
    });
    const { code, stdout } = await cli(`${home}/.openclaw`, ["lint"]);
    expect(code).toBe(1);
    expect(stdout).toContain("workspace/SOUL.md:");
  });

  test("from a workspace alone, limits are the defaults and no setting is judged", () => {
    const files = { ...WORKSPACE, "USER.md": lines(100) };
    expect(briefly(files, { git: false })).toEqual(["USER.md:59 error truncated-file"]);
    expect(promptOf(files)).toMatchObject({ model: null, thinking: null });
    expect(promptOf(files)?.assumed.join()).toContain("--user");
  });

  test.each([
    ["~/.openclaw", "openclaw.json", {}],
    ["~/.clawdbot", "clawdbot.json", {}],
    ["~/.openclaw-work", "openclaw.json", { OPENCLAW_PROFILE: "work" }],
    ["~/state", "openclaw.json", { OPENCLAW_STATE_DIR: "~/state" }],
  ])("from anywhere with --user: %s", (state, name, env) => {
    const files = { [`${state}/${name}`]: "{}", ...inside(`${state}/workspace`) };
    expect(sent(files, { user: true, env })).toContain(`${state}/workspace/SOUL.md`);
    expect(agentsIn(files)).toEqual([]);
  });

  test("with --user, the user's config beats the repository's", () => {
    const files = { ...config(), ...inside("workspace") };
    const own = { "~/.openclaw/openclaw.json": "{agents:{defaults:{model:'x/y',workspace:'/repo/workspace'}}}" };
    expect(promptOf(files, { user: true })?.model?.value).toBe(SONNET);
    expect(promptOf({ ...files, ...own }, { user: true })?.model?.value).toBe("x/y");
  });

  test("a workspace that is out of view is not counted", () => {
    expect(promptOf(config({ workspace: "/srv/bot" }))?.notCounted).toContain("the workspace /srv/bot");
  });
});

describe("config", () => {
  test("each agent has a prompt, the default first", () => {
    const list = [{ id: "ops" }, { id: "home", default: true }];
    const { prompts } = report({ ...config({}, {}, { list }), ...inside("workspace"), ...inside("workspace-ops") });
    expect(prompts.map(({ profile, sources }) => [profile, sources.find(({ path }) => path)?.path])).toEqual([
      ["home", "workspace/AGENTS.md"],
      ["ops", "workspace-ops/AGENTS.md"],
    ]);
  });

  test("variables expand, and an unknown one is no fault", () => {
    const variable = (name: string) => `$\{${name}}`;
    const files = config(
      { model: variable("MODEL"), thinkingDefault: variable("LEVEL") },
      { env: { vars: { MODEL: "x/y" } } },
    );
    expect(promptOf(files)?.model?.value).toBe("x/y");
    expect(found("invalid-config", files)).toEqual([]);
  });

  test.each<[string, string, Files?]>([
    ["{\n a: 1\n b: 2 }", "openclaw.json:3 error"],
    ["[]", "openclaw.json:1 error"],
    ["{\n $include: 3 }", "openclaw.json:2 error"],
    ["{\n $include: './gone.json' }", "openclaw.json:2 warning"],
    ["{\n $include: '../out.json' }", "openclaw.json:2 warning"],
    ["{ $include: './a.json' }", "a.json:2 error", { "a.json": "{\n $include: './openclaw.json' }" }],
    ["{ channels: { $include: './a.json', y: 1 } }", "openclaw.json:1 error", { "a.json": "[]" }],
    ["{ agents: { defaults: {\n bootstrapMaxChars: '9' } } }", "openclaw.json:2 error"],
    ["{ agents: { defaults: {\n llm: {} } } }", "openclaw.json:2 error"],
    ["{ agents: {\n entries: { a: {}, b: {} } } }", "openclaw.json:2 error"],
  ])("%j is invalid, and the files are still checked", (text, where, more) => {
    const findings = briefly({ "openclaw.json": text, ...more, ...WORKSPACE, "USER.md": lines(100) });
    expect(findings.filter((finding) => finding.endsWith("invalid-config"))).toEqual([`${where} invalid-config`]);
    expect(findings).toContain("USER.md:59 error truncated-file");
  });

  test("the version that last touched the config decides, unless one is named", () => {
    const files = { ...config({ llm: {} }, { meta: { lastTouchedVersion: "2026.4.21" } }), ...WORKSPACE };
    expect(promptOf(files)?.assumed).toContain("built-in sizes as in 2026.3.28");
    expect(found("invalid-config", files)).toEqual([]);
    expect(found("invalid-config", files, { agents: ["openclaw@2026.9.6"] })).toHaveLength(1);
  });
});

describe("limits", () => {
  test.each([
    ["2026.2.16", 24_000, 20_000],
    ["2026.4.14", 150_000, 20_000],
    ["2026.4.15", 60_000, 12_000],
    ["2026.6.1", 60_000, 20_000],
  ])("defaults in %s", (version, total, file) => {
    const budgets = promptOf(WORKSPACE, { agents: [`openclaw@${version}`] })?.budgets;
    expect(budgets?.slice(0, 2).map(({ limit }) => limit)).toEqual([total, file]);
  });

  test.each([
    [{ bootstrapMaxChars: 500 }, "SOUL.md", "set agents.defaults.bootstrapMaxChars"],
    [{ bootstrapTotalMaxChars: 5000 }, "MEMORY.md", "set agents.defaults.bootstrapTotalMaxChars"],
    [{}, "USER.md", "No setting raises"],
  ])("the help names the cap that bound: %j", (defaults, name, help) => {
    const [finding] = found("truncated-file", { ...config(defaults), ...WORKSPACE, [name]: lines(100) });
    expect(finding).toMatchObject({ path: name, help: expect.stringContaining(help) });
  });

  test("a line that the digest rescues is not lost", () => {
    const prose = "Plain words about nothing at all.\n\n".repeat(100);
    const files = {
      ...config({ bootstrapMaxChars: 2000 }),
      ...WORKSPACE,
      "AGENTS.md": `${prose}Never push.\n\n${prose}`,
    };
    const [main, digest] = promptOf(files)?.sources.filter(({ path }) => path === "AGENTS.md") ?? [];
    expect(digest?.sentLines).toEqual([[201, 201]]);
    expect(main?.lostLines).toEqual([
      [51, 199],
      [203, 385],
    ]);
  });
});

describe("settings", () => {
  test.each([
    [{}, "2026.9.6", { mode: "adaptive", effort: "high" }],
    [{}, "2026.3.28", { mode: "adaptive", effort: "medium" }],
    [{ thinkingDefault: "minimal" }, "2026.9.6", { mode: "effort", effort: "low" }],
    [{ model: "anthropic/claude-opus-4-8" }, "2026.9.6", { mode: "off" }],
    [{ model: "anthropic/claude-haiku-4-5", thinkingDefault: "low" }, "2026.9.6", { budgetTokens: 2048 }],
  ])("thinking with %j in %s", (defaults, version, thinking) => {
    expect(promptOf(config(defaults), { agents: [`openclaw@${version}`] })?.thinking?.value).toMatchObject(thinking);
  });

  test("code mode is on by model, but not behind a custom endpoint", () => {
    const tools = (rest: object) => promptOf(config({ model: "anthropic/claude-sonnet-5" }, rest))?.sources[0]?.tokens;
    const proxy = { models: { providers: { anthropic: { baseUrl: "https://proxy.example" } } } };
    expect(tools({})).toBe(tools({ ...proxy, tools: { codeMode: true } }));
    expect(tools(proxy)).toBe(tools({ tools: { codeMode: false } }));
    expect(tools({})).not.toBe(tools(proxy));
  });

  const long = { models: { [SONNET]: { params: { cacheRetention: "long" } } } };
  test.each([
    ["30m", 'cacheRetention to "long"', { ...long, heartbeat: { every: "55m" } }],
    ["1h", '"long" and agents.defaults.heartbeat.every to "55m"', { ...long, heartbeat: { every: "55m" } }],
    ["4h", "isolatedSession to true", { heartbeat: { every: "4h", lightContext: true, isolatedSession: true } }],
  ])("following the help for a heartbeat every %s ends the finding", (every, help, mended) => {
    expect(found("heartbeat-misses-cache", config({ heartbeat: { every } }))[0]?.help).toContain(help);
    expect(found("heartbeat-misses-cache", config(mended))).toEqual([]);
  });

  test.each([{ every: "0m" }, { every: "30m", model: "ollama/small" }])(
    "a heartbeat of %j misses nothing",
    (heartbeat) => {
      expect(found("heartbeat-misses-cache", config({ heartbeat }))).toEqual([]);
    },
  );
});
