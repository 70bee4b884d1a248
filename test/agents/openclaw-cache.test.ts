import { describe, expect, test } from "vitest";
import { cacheLifetime } from "../../src/prompt/routes.ts";
import { unattendedOf } from "../../src/prompt/unattended.ts";
import { lint, sessionOf } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";

const OPUS = "anthropic/claude-opus-4-6";
const promptsOf = (files, options = {}) => sessionOf(files, options).analyze().prompts;
const beatOf = (files, options = {}) => unattendedOf(promptsOf(files, options)[0])[0];
const retention = (cacheRetention) => ({ params: { cacheRetention } });
const marked = (lifetimeSeconds) => ({ mode: "breakpoints", lifetimeSeconds });
const HALF_HOUR = { mode: "automatic", lifetimeSeconds: 1800, mayOutlast: true };

test.each([
  ["claude-opus-4-6", 300],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", 300],
  ["sonnet", 300],
  ["openai/gpt-5.6-luna", 1800],
  ["gpt-6.3-astra", 1800],
  ["gpt-5.5", undefined],
  ["gemini-3.1-pro-preview", undefined],
])("the cache of %s lasts %s seconds", (model, seconds) => {
  expect(cacheLifetime(model)).toBe(seconds);
});

describe("the cache follows the route", () => {
  const messages = { api: "anthropic-messages", baseUrl: "https://proxy.example" };
  const completions = { api: "openai-completions", baseUrl: "https://proxy.example" };
  const cachingOf = (model, written, route, options = {}) => {
    const providers = route && { models: { providers: { [model.split("/")[0]]: route } } };
    return promptsOf(openclawHome({ model, ...retention(written) }, {}, providers), options)[0].settings.caching.value;
  };

  test.each([
    ["openai/gpt-6-astra", undefined, HALF_HOUR],
    ["openai/gpt-6-astra", "long", HALF_HOUR],
    ["openai/gpt-6-astra", "none", HALF_HOUR],
    ["google/gemini-3.1-pro-preview", "none", { mode: "automatic" }],
    ["anthropic-vertex/claude-opus-4-6", undefined, marked(300)],
    ["anthropic-vertex/claude-opus-4-6", "long", marked(3600)],
    ["openrouter/anthropic/claude-opus-4.6", undefined, marked(300)],
    ["openrouter/anthropic/claude-opus-4.6", "long", marked(3600)],
    ["openrouter/anthropic/claude-opus-4.6", "none", { mode: "off" }],
    ["amazon-bedrock/global.anthropic.claude-opus-4-6-v1", undefined, marked(300)],
    ["amazon-bedrock/global.anthropic.claude-opus-4-6-v1", "long", marked(3600)],
    ["deepinfra/anthropic/claude-opus-4-6", "long", marked(300)],
    ["acme/claude-opus-4-6", "long", marked(3600), messages],
    ["acme/claude-opus-4-6", "none", { mode: "automatic" }, completions],
    ["acme/claude-opus-4-6", "long", { ...marked(300), mayOutlast: true }],
  ])("%s with %s", (model, written, caching, route = undefined) => {
    expect(cachingOf(model, written, route)).toEqual(caching);
  });

  test("OPENCLAW_CACHE_RETENTION counts only for a provider of your own on Anthropic's host", () => {
    const options = { env: { OPENCLAW_CACHE_RETENTION: "long" } };
    const own = { ...messages, baseUrl: "https://api.anthropic.com" };
    expect(cachingOf(OPUS, undefined, undefined, options)).toEqual(marked(300));
    expect(cachingOf("acme/claude-opus-4-6", undefined, messages, options)).toEqual(marked(300));
    expect(cachingOf("acme/claude-opus-4-6", undefined, own, options)).toEqual(marked(3600));
  });

  test("Gemini has its whole window, and so reaches its price tier", () => {
    const files = openclawHome({ model: "google/gemini-3.1-pro-preview" });
    expect(promptsOf(files)[0].settings.window.value).toBe(1_048_576);
    expect(lint(files).findings.map(({ rule }) => rule)).toContain("long-context-tier");
  });
});

describe("a month of heartbeats", () => {
  test.each([OPUS, "anthropic-vertex/claude-opus-4-6", "openrouter/anthropic/claude-opus-4.6"])(
    "writes the cache 1,440 times on %s",
    (model) => {
      const { runsPerMonth, tokens, dollars } = beatOf(openclawHome({ model }));
      expect(runsPerMonth).toBe(1440);
      expect(dollars.least).toBeCloseTo((1440 * tokens * 1.2 * 6.25) / 1e6, 1);
      expect(dollars.most).toBe(dollars.least);
    },
  );

  test("is a range where the lifetime is a minimum", () => {
    const { tokens, dollars } = beatOf(openclawHome({ model: "openai/gpt-6-astra" }));
    expect(dollars.least).toBeCloseTo((1440 * tokens * 1) / 1e6);
    expect(dollars.most).toBeCloseTo((1440 * tokens * 12.5) / 1e6);
  });

  test("misses once each morning after a quiet night", () => {
    const heartbeat = { every: "30m", activeHours: { start: "09:00", end: "17:00" } };
    const { tokens, dollars } = beatOf(openclawHome({ model: OPUS, heartbeat, ...retention("long") }));
    expect(dollars.least).toBeCloseTo((30 * (10 + 15 * 0.5) * tokens * 1.2) / 1e6, 2);
  });

  test("leaves out the templates of absent files when light", () => {
    const files = {
      "openclaw.json": openclawHome({ heartbeat: { lightContext: true } })["openclaw.json"],
      "workspace/SOUL.md": "Hi.",
    };
    expect(promptsOf(files)[0].sources.map(({ name }) => name)).toContain("template for AGENTS.md");
    expect(beatOf(files).sources.map(({ name }) => name)).not.toContain("template for AGENTS.md");
  });

  test("is nothing with the scheduler off, which older versions did not need", () => {
    const off = openclawHome({}, {}, { cron: { enabled: false } });
    expect(beatOf(off)).toBeUndefined();
    expect(beatOf(openclawHome(), { env: { OPENCLAW_SKIP_CRON: "1" } })).toBeUndefined();
    expect(beatOf(off, { agents: ["openclaw@2026.3.28"] })).toMatchObject({ runsPerMonth: 1440, condition: undefined });
  });

  const waiting = "once an owner is set";
  test.each([
    [{}, {}, waiting],
    [{}, { channels: { telegram: { allowFrom: ["*"] } } }, waiting],
    [{}, { channels: { telegram: { enabled: false, allowFrom: ["1"] } } }, waiting],
    [{}, { commands: { ownerAllowFrom: ["telegram:1"] } }, undefined],
    [{}, { channels: { telegram: { accounts: { bot: { allowFrom: [1] } } } } }, undefined],
    [{ target: "none" }, {}, undefined],
  ])("with %j and %j, has the condition %s", (heartbeat, rest, condition) => {
    expect(beatOf(openclawHome({ heartbeat }, {}, rest)).condition).toBe(condition);
  });

  test.each([
    [undefined, ["a"]],
    [{ every: "1h" }, ["a", "b"]],
    [{ agentId: "b" }, ["b"]],
  ])("under the shared block %j, falls on %j", (heartbeat, agents) => {
    const config = { agents: { defaults: { heartbeat }, entries: { a: { default: true }, b: {} } } };
    const beating = promptsOf({ "openclaw.json": config }).filter((prompt) => unattendedOf(prompt).length);
    expect(beating.map(({ profile }) => profile)).toEqual(agents);
  });

  test("is assumed for a named model where there is no config", () => {
    const [files, options] = [{ "SOUL.md": "Be kind." }, { agents: ["openclaw"], model: OPUS }];
    const [prompt] = promptsOf(files, options);
    expect(prompt.assumed).toContain("the default heartbeat and cache");
    expect(prompt.settings.caching.value).toEqual(marked(300));
    expect(beatOf(files, options).dollars.least).toBeGreaterThan(100);
  });
});
