import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../scripts/prices/catalogue.ts";
import { ALIAS_NAMES } from "../src/agents/claude-code/models.ts";
import { MODEL_ALIASES as GEMINI_ALIASES } from "../src/agents/gemini-cli/data.ts";
import { AGENTS } from "../src/agents/index.ts";
import { MODEL_ALIASES as OPENCLAW_ALIASES } from "../src/agents/openclaw/models.ts";
import { modelPrice, priceOf } from "../src/prompt/cost.ts";
import { listPrice } from "../src/prompt/price.ts";
import { lint, sessionOf } from "./support/memory.ts";
import { openclawHome } from "./support/openclaw.ts";

const FILES = { "AGENTS.md": "Be brief.\n", "openclaw.json": {} };
const NAME_NO_MODEL = ["cursor", "copilot", "hermes", "windsurf", "antigravity"];
const SOURCED = { source: expect.stringMatching(/ \d+\.\d+/), date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/) };
const priceIn = (files, options = {}) => priceOf(sessionOf(files, options).analyze().prompts[0]);

describe("a price with its source and date", () => {
  const ids = AGENTS.map(({ id }) => id).filter((id) => !NAME_NO_MODEL.includes(id));
  test.each([...ids, "openclaw@2026.3.28"])("is known for the default model of %s", (agent) => {
    expect(priceIn(FILES, { agents: [agent] })).toMatchObject(SOURCED);
  });

  test.each(ALIAS_NAMES)("is known for Claude Code's %s", (model) => {
    expect(priceIn(FILES, { agents: ["claude-code"], model })).toMatchObject(SOURCED);
  });

  test.each([...GEMINI_ALIASES.keys()])("is known for Gemini CLI's %s", (model) => {
    expect(priceIn(FILES, { agents: ["gemini-cli"], model })).toMatchObject(SOURCED);
  });

  test.each([...OPENCLAW_ALIASES])("is known for OpenClaw's %s", (model, target) => {
    expect(priceIn(openclawHome({ model, models: { [target]: {} } }))).toMatchObject(SOURCED);
  });
});

test("the catalogue's version is the installed one", () => {
  const { version } = JSON.parse(readFileSync(`node_modules/${CATALOGUE.name}/package.json`, "utf8"));
  expect(CATALOGUE.version).toBe(version);
});

test("a model that the catalogue lacks has all its rates and tiers", () => {
  expect(listPrice("claude-opus-5-6").tiers).toEqual([
    { above: 0, input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5, longCacheWrite: 8 },
  ]);
  expect(listPrice("gpt-6.3-astra").tiers).toMatchObject([
    { above: 0, input: 8, output: 40, cacheRead: 0.4, cacheWrite: 10 },
    { above: 272_000, input: 16, output: 60, cacheRead: 0.8, cacheWrite: 20 },
  ]);
});

test.each([
  ["gemini-4-argon", "2026-11-30T23:59:59Z", 2],
  ["gemini-4-argon", "2026-12-01T00:00:00Z", 4],
  ["gemini-3.8-flash", "2026-12-31T12:00:00Z", 0.75],
  ["gemini-3.8-flash", "2027-01-01T12:00:00Z", 1.5],
])("input to %s at %s costs $%d", (model, time, input) => {
  expect(listPrice(model, Date.parse(time)).tiers[0].input).toBe(input);
});

test.each([
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
  ["amazon-bedrock/global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
  ["claude-sonnet-4-5@20250929", "claude-sonnet-4-5"],
  ["ollama/deepseek-r1", undefined],
  ["lmstudio/deepseek-r1", undefined],
])("on its route, %s has the price of %s", (id, model) => {
  expect(listPrice(id)?.model).toBe(model);
});

test("heartbeats on a local model cost nothing", () => {
  const rulesFor = (model) =>
    lint(openclawHome({ model, heartbeat: { every: "5m" } })).findings.map(({ rule }) => rule);
  expect(rulesFor("deepseek/deepseek-r1")).toContain("heartbeat-cost");
  expect(rulesFor("ollama/deepseek-r1")).not.toContain("heartbeat-cost");
});

describe("the config's prices", () => {
  const rates = (input) => ({ input, output: 5 * input });

  test("beat the list price, and keep its ratios for the cache", () => {
    const config = { prices: { "claude-opus-5-6": rates(2) } };
    expect(priceIn(FILES, { agents: ["claude-code"], config }).tiers).toEqual([
      { above: 0, input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5, longCacheWrite: 4 },
    ]);
  });

  test("hold on one route where the key names it", () => {
    const prices = { "claude-opus-4-6": rates(1), "openrouter/claude-opus-4-6": rates(2) };
    expect(modelPrice(prices, "openrouter/anthropic/claude-opus-4.6").tiers[0].input).toBe(2);
    expect(modelPrice(prices, "anthropic/claude-opus-4-6").tiers[0].input).toBe(1);
  });

  test("give an unknown model no discount for its cache", () => {
    expect(modelPrice({ "acme/big": rates(3) }, "acme/big").tiers[0]).toMatchObject({ cacheRead: 3, cacheWrite: 3 });
  });
});
