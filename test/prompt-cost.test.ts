import { describe, expect, test } from "vitest";
import { dollars } from "../src/base/words.ts";
import { costOf } from "../src/prompt/cost.ts";
import { listPrice } from "../src/prompt/price.ts";
import { report } from "./support/memory.ts";
import { openclawHome } from "./support/openclaw.ts";
import { lines } from "./support/text.ts";

const flat = {
  model: "m",
  tiers: [{ above: 0, input: 1e6, output: 5e6, cacheRead: 1e5, cacheWrite: 1.25e6, longCacheWrite: 2e6 }],
};

test("100,000 cached tokens and 1,000 new ones cost as much as 11,000 fresh ones, against 101,000 on a miss", () => {
  expect(costOf(flat, { read: 100_000, fresh: 1000 })).toBe(11_000);
  expect(costOf(flat, { fresh: 11_000 })).toBe(11_000);
  expect(costOf(flat, { fresh: 101_000 })).toBe(101_000);
});

test("one token past a tier's threshold reprices the whole request, cached part included", () => {
  const price = listPrice("gpt-6-astra");
  expect(costOf(price, { fresh: 272_000 })).toBeCloseTo(2.72);
  expect(costOf(price, { fresh: 272_001 })).toBeCloseTo(5.44, 3);
  expect(costOf(price, { read: 272_000, fresh: 1 })).toBeCloseTo(0.544, 3);
});

test.each([
  ["anthropic/claude-opus-4-6", "claude-opus-4-6"],
  ["claude-opus-4-6[1m]", "claude-opus-4-6"],
  ["anthropic:claude-sonnet-4-6", "claude-sonnet-4-6"],
  ["openrouter/anthropic/claude-haiku-4.5", "claude-haiku-4-5"],
  ["claude-sonnet-4-5-20250929", "claude-sonnet-4-5"],
  ["gpt-5.6", "gpt-5.6-sol"],
  ["claude-opus-5-99", undefined],
  ["gpt-6.99-astra", undefined],
  ["constructor", undefined],
])("%s has the price of %s", (id, model) => {
  expect(listPrice(id)?.model).toBe(model);
});

test.each([
  [248.4, "$248"],
  [3.2, "$3.20"],
  [0.042, "$0.042"],
  [0.00419, "$0.0042"],
  [0, "$0"],
])("%d is %s", (value, text) => {
  expect(dollars(value)).toBe(text);
});

describe("report", () => {
  const retention = (cacheRetention: string) => ({
    models: { "anthropic/claude-sonnet-4-6": { params: { cacheRetention } } },
  });

  test.each([
    ["short", 3.75, 0.3],
    ["long", 6, 0.3],
    ["none", 3, 3],
  ])("prices the base prompt with a %s cache", (value, cold, cached) => {
    const [{ cost, tokens, window }] = report(openclawHome(retention(value))).prompts;
    expect(cost).toMatchObject({ model: "claude-sonnet-4-6", priceDate: "2026-10-15" });
    expect(cost.cold).toBeCloseTo((tokens.modelEstimate * cold) / 1e6, 5);
    expect(cost.cached).toBeCloseTo((tokens.modelEstimate * cached) / 1e6, 5);
    expect(window).toBe(1_000_000);
  });

  test("invents no price, and takes another model on request", () => {
    expect(report({ "AGENTS.md": "Be brief." }, { model: "gpt-99" }).prompts[0].cost).toBeNull();
    expect(report({ "AGENTS.md": "Be brief." }, { model: "gpt-5.5" }).prompts[0].cost.model).toBe("gpt-5.5");
  });

  test("with automatic caching, a change writes all from there on", () => {
    const [{ sources, cache, tokens }] = report({ "AGENTS.md": lines(100) }).prompts;
    const [file, environment] = sources.slice(-2);
    expect(file.rewrites).toBe(file.tokens + environment.tokens);
    expect(sources[0].rewrites).toBe(tokens.total);
    expect(cache).toMatchObject({ stableTokens: tokens.total - environment.tokens, endsAfter: "AGENTS.md" });
    expect(cache.endsBecause).toContain("every day");
  });

  test("with breakpoints, it writes its whole block, and past the last it writes nothing", () => {
    const [{ sources, cache, tokens }] = report(openclawHome()).prompts;
    const [tools, dated] = [sources[0], sources.at(-1)];
    expect(sources.find(({ path }) => path === "workspace/USER.md").rewrites).toBe(
      tokens.total - tools.tokens - dated.tokens,
    );
    expect(dated.rewrites).toBe(0);
    expect(cache).toMatchObject({
      mode: "breakpoints",
      lifetimeSeconds: 300,
      stableTokens: tokens.total - dated.tokens,
    });
  });

  test("a date inside the only block leaves no stable prefix", () => {
    expect(report({ "AGENTS.md": "Be brief." }, { agents: ["opencode"] }).prompts[0].cache.stableTokens).toBe(0);
  });

  test("a prompt under the provider's minimum is not cached", () => {
    const config = { customAgents: { bot: { files: ["a.md"] } } };
    const cacheOf = (model: string) => report({ "a.md": lines(100) }, { config, model }).prompts[0].cache;
    expect(cacheOf("claude-haiku-4-5")).toMatchObject({ stableTokens: 0, minimumTokens: 4096 });
    expect(cacheOf("claude-sonnet-4-6").stableTokens).toBeGreaterThan(1024);
  });
});
