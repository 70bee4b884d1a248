import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { BASELINE_FILE, formatBaseline } from "../../src/compare/baseline.ts";
import { asKnown } from "../../src/compare/known-findings.ts";
import { compareWithBase } from "../../src/compare/with-base.ts";
import { applyBaseline } from "../../src/compare/with-baseline.ts";
import { codexServers, manyTools } from "../support/mcp.ts";
import { type Files, type Options, sessionOf } from "../support/memory.ts";
import { job, openclawHome, openclawJobs } from "../support/openclaw.ts";
import { lines, skill, skills } from "../support/text.ts";

const codex = (toml: string, files: Files = {}) => ({ ".codex/config.toml": `${toml}\n`, ...files });
const claude = (settings: object, files: Files = {}) => ({ ".claude/settings.json": settings, ...files });
const config = (value: object) => ({ "agent-budget.config.json": value });
const rules = (step: number) => lines(60 * step);
const EVERY = ["", "4h", "2h", "1h", "30m", "10m"];
const LIGHT = { lightContext: true, isolatedSession: true };
const OPUS = "anthropic/claude-opus-4-6";
const price = (input: number) => ({
  providers: {
    anthropic: { models: [{ id: "claude-opus-4-6", cost: { input, output: 25, cacheRead: 1, cacheWrite: 6 } }] },
  },
});

/** For each rule with a measure, a repository whose fault grows with the step, from 1 to 5. */
const GROWING: Record<string, (step: number) => Files> = {
  "altered-text": (step) => codex("", { "AGENTS.md": Buffer.from("Caf\xe9 first.\n".repeat(step), "latin1") }),
  "base-exceeds-compaction": (step) => codex(`model_auto_compact_token_limit = ${9000 - 1000 * step}`),
  "base-prompt-size": (step) => claude({}, { "CLAUDE.md": lines(800 + step) }),
  "cache-disabled": (step) => claude({ env: { DISABLE_PROMPT_CACHING: "1" } }, { "CLAUDE.md": rules(step) }),
  "compaction-model": (step) => openclawHome({ model: OPUS }, {}, { models: price(5 * step) }),
  "duplicate-content": (step) => codex("", { "AGENTS.md": lines(20 * step), "a/AGENTS.md": lines(20 * step) }),
  "duplicate-tool": (step) =>
    codexServers({
      docs: { command: "docs" },
      wiki: { command: "wiki", enabled_tools: manyTools(step).tools.map(({ name }) => name) },
    }),
  "eager-tools": (step) =>
    claude(
      { env: { ENABLE_TOOL_SEARCH: "false" } },
      {
        ".mcp.json": {
          mcpServers: Object.fromEntries(
            Array.from({ length: step }, (_, index) => [`s${index}`, { command: "node" }]),
          ),
        },
      },
    ),
  "estimate-gap": (step) => ({
    "opencode.json": {},
    "AGENTS.md": "提交之前先运行测试并且保持每次修改足够小。\n".repeat(60 * step),
  }),
  "heartbeat-cost": (step) => openclawHome({ model: OPUS, heartbeat: { every: EVERY[step], ...LIGHT } }),
  "heartbeat-misses-cache": (step) => openclawHome({ model: OPUS, heartbeat: { every: EVERY[step] } }),
  "image-size": (step) => openclawHome({ imageMaxDimensionPx: 2000 + step }),
  "long-context-tier": (step) => ({ ".gemini/settings.json": { model: { compressionThreshold: 0.3 + step / 10 } } }),
  "mcp-tool-budget": (step) => ({ "tools.json": manyTools(50 + step) }),
  "near-limit": (step) => codex("project_doc_max_bytes = 5000", { "AGENTS.md": lines(92 + step) }),
  "on-demand-growth": (step) => codex("", { ".agents/skills/a/SKILL.md": skill("a") + lines(800 + step) }),
  "over-budget": (step) => codex("", { "AGENTS.md": lines(step), ...config({ budget: { file: 5 } }) }),
  "post-compaction-sections": (step) =>
    openclawHome(
      { compaction: { postCompactionSections: ["Limits"] } },
      { "AGENTS.md": `## Limits\n${lines(100 + step)}` },
    ),
  "prefix-churn": (step) => codex("", { "AGENTS.md": rules(step) }),
  "remote-instructions": (step) => ({
    "opencode.json": { instructions: ["https://example.com/rules.md"] },
    ...skills(".opencode/skills", 10 * step),
  }),
  "scheduled-job-cost": (step) => openclawJobs([job({ schedule: { kind: "every", everyMs: 120_000 / step } })]),
  "skill-listing-overflow": (step) => codex("[skills]\nmax_context_tokens = 55", skills(".agents/skills", 3 + step)),
  "skipped-file": (step) =>
    codex("project_doc_max_bytes = 50", { "AGENTS.md": lines(1), "a/AGENTS.md": lines(step, "a") }),
  "thinking-high": (step) =>
    claude({ model: "claude-sonnet-4-5", env: { MAX_THINKING_TOKENS: String(31_000 + step) } }),
  "tool-output-cap": (step) => claude({ env: { MAX_MCP_OUTPUT_TOKENS: String(200_000 * step) } }),
  "truncated-description": (step) =>
    claude({ skillListingMaxDescChars: 40 }, { ".claude/skills/a/SKILL.md": skill("a", "x".repeat(50 + step)) }),
  "truncated-file": (step) => codex("project_doc_max_bytes = 60", { "AGENTS.md": lines(2 + step) }),
  "unbounded-command": (step) => codex(`tool_output_token_limit = ${5000 * step}`, { "AGENTS.md": "Run `git log`.\n" }),
  "uneven-agents": (step) => codex("", { ".claude/rules/a.md": lines(step) }),
  "unpinned-mcp": (step) => ({
    "opencode.json": { mcp: { docs: { type: "local", command: ["npx", "-y", "docs@latest"] } } },
    "AGENTS.md": rules(step),
  }),
  "unscoped-rule": (step) => ({ ".claude/rules/a.md": `---\nglobs: src/**\n---\n${lines(step)}` }),
  "volatile-content": (step) =>
    codex("", { "AGENTS.md": `<!-- Generated at 2026-01-05T10:00:00Z -->\n${rules(step)}` }),
  "volatile-hook": (step) =>
    claude(
      { model: "claude-sonnet-4-6", hooks: { SessionStart: [{ hooks: [{ type: "command", command: "date" }] }] } },
      { "CLAUDE.md": rules(step) },
    ),
  "volatile-prefix": (step) => ({ "GEMINI.md": lines(200 + 60 * step) }),
};

function sessionAt(id: string, step: number, more: Files = {}) {
  const tools = Object.fromEntries(["s0", "s1", "s2", "s3", "s4"].map((name) => [name, manyTools(1)]));
  const options: Options = {
    changed: { "AGENTS.md": 22 },
    tools,
    ...(id === "duplicate-tool" && { tools: { docs: manyTools(9), wiki: manyTools(9) } }),
    paths: id === "mcp-tool-budget" ? ["tools.json"] : [],
  };
  return sessionOf({ ...GROWING[id](step), ...more }, options).but({ rules: RULES.filter((rule) => rule.id === id) });
}

/** What each gate shows once the fault goes from one step to another. */
const GATES = {
  "--base": (id: string, from: number, to: number) =>
    compareWithBase(sessionAt(id, to), sessionAt(id, from).tree).fresh,
  "the baseline": (id: string, from: number, to: number) => {
    const baseline = formatBaseline(sessionAt(id, from).analyze().findings.map(asKnown));
    const session = sessionAt(id, to, { [BASELINE_FILE]: baseline });
    return applyBaseline(session, session.analyze().findings).findings;
  },
};

test("each rule with a measure has a growing fault here, unless it only ever judges a change", () => {
  const measured = RULES.filter(({ measure, traits }) => measure && !traits?.needs?.includes("base"));
  expect(Object.keys(GROWING)).toEqual(measured.map(({ id }) => id).sort());
});

describe.each(Object.entries(GATES))("for %s", (_, gate) => {
  test.each(Object.keys(GROWING))("a larger number of %s is worse, and no other is", (id) => {
    const steps = fc.subarray([1, 2, 3, 4, 5], { minLength: 2, maxLength: 2 });
    const property = fc.property(steps, ([small, large]) => {
      const said = gate(id, small, large).flatMap(({ details }) => details);
      expect(said).toContainEqual(expect.stringMatching(/^This is worse than before: it was .*\d.*, and is now .*\d/));
      expect([...gate(id, large, small), ...gate(id, large, large)]).toEqual([]);
    });
    fc.assert(property, { seed: 4, numRuns: 2 });
  });
});

test("a higher effort is worse, and a lower one is not", () => {
  const at = (effort: string) => sessionOf(codex(`model_reasoning_effort = "${effort}"`));
  const [worse] = compareWithBase(at("ultra"), at("xhigh").tree).fresh;
  expect(worse.details).toContain("This is worse than before: it was xhigh effort, and is now ultra effort.");
  expect(compareWithBase(at("xhigh"), at("ultra").tree).fresh).toEqual([]);
});
