import { describe, expect, test } from "vitest";
import { RULES } from "../rules/index.ts";
import { withKeySet } from "../src/edits/config-edit.ts";
import { absolute, type Files, lint, type Options } from "./support/memory.ts";
import { job, openclawHome, openclawJobs, openclawModel, rates } from "./support/openclaw.ts";
import { lines } from "./support/text.ts";

const CACHE_SETTING_RULES = ["cache-disabled", "heartbeat-misses-cache", "volatile-prefix"];
/** Its way out is to reword an instruction, which is no change to a config. */
const PROSE_RULE = "unbounded-command";

const codex = (text: string) => ({ ".codex/config.toml": `# Shared by the team\n${text}\n` });
const claude = (settings: object) => ({ ".claude/settings.json": settings });
const opencode = (config: object) => ({ "opencode.json": config });
const gemini = (settings: object) => ({ ".gemini/settings.json": settings });
const build = (agent: object) => opencode({ agent: { build: agent } });
const geminiThinking = (model: string, thinkingConfig: object) =>
  gemini({
    model: { name: model },
    modelConfigs: {
      customOverrides: [{ match: { model }, modelConfig: { generateContentConfig: { thinkingConfig } } }],
    },
  });

const CASES: Record<string, [rule: string, when: string, files: Files, options?: Options][]> = {
  codex: [
    ["thinking-high", "xhigh", codex('model_reasoning_effort = "xhigh"')],
    ["long-context-tier", "a wide window", codex('model = "gpt-6-astra"\nmodel_context_window = 800000')],
    [
      "long-context-tier",
      "a late trigger",
      codex('model = "gpt-6-astra"\nmodel_context_window = 800000\nmodel_auto_compact_token_limit = 700000'),
    ],
    ["long-context-tier", "inherited", codex('model = "gpt-6.1-sol"')],
    ["tool-output-cap", "tokens", codex("tool_output_token_limit = 100000")],
  ],
  "claude-code": [
    ["thinking-adaptive", "a default of high effort", claude({ model: "claude-sonnet-4-6" })],
    ["thinking-high", "effortLevel", claude({ effortLevel: "xhigh" })],
    ["thinking-high", "a variable", claude({ env: { CLAUDE_CODE_EFFORT_LEVEL: "max" } })],
    [
      "thinking-high",
      "two layers",
      { ...claude({ effortLevel: "xhigh" }), ".claude/settings.local.json": { effortLevel: "xhigh" } },
    ],
    ["thinking-high", "a default budget", claude({ model: "claude-sonnet-4-5" })],
    ["cache-disabled", "a variable", claude({ env: { DISABLE_PROMPT_CACHING: "1" } })],
    [
      "cache-disabled",
      "two variables",
      claude({ env: { DISABLE_PROMPT_CACHING: "1", DISABLE_PROMPT_CACHING_OPUS: "1" } }),
    ],
    ["compaction-disabled", "a key", claude({ autoCompactEnabled: false })],
    [
      "compaction-disabled",
      "a key and a variable",
      claude({ autoCompactEnabled: false, env: { DISABLE_AUTO_COMPACT: "1" } }),
    ],
    ["compaction-disabled", "a tiered model", claude({ model: "haiku", env: { DISABLE_COMPACT: "1" } })],
    ["long-context-tier", "a wide window", claude({ model: "claude-sonnet-4-5[1m]" })],
    ["long-context-tier", "a low tier", claude({ model: "haiku" })],
    ["long-context-tier", "a variable", claude({ model: "haiku", env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "200000" } })],
    ["tool-output-cap", "shell output", claude({ env: { BASH_MAX_OUTPUT_LENGTH: "150000" } })],
    ["tool-output-cap", "MCP output", claude({ env: { MAX_MCP_OUTPUT_TOKENS: "100000" } })],
    ["eager-tools", "a variable", claude({ env: { ENABLE_TOOL_SEARCH: "false" } })],
    [
      "eager-tools",
      "two variables",
      claude({ env: { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1" } }),
    ],
    ["eager-tools", "a denied tool", claude({ permissions: { deny: ["WebFetch", "ToolSearch"] } })],
  ],
  opencode: [
    ["thinking-adaptive", "a raw option", build({ options: { thinking: { type: "adaptive" } } })],
    ["thinking-high", "a variant", build({ model: "anthropic/claude-sonnet-4-6", variant: "max" })],
    ["thinking-high", "a variant with a budget", build({ model: "anthropic/claude-sonnet-4-5", variant: "max" })],
    ["thinking-high", "a raw effort", build({ model: "openai/gpt-5.2", reasoningEffort: "xhigh" })],
    ["thinking-high", "a raw budget", build({ thinking: { type: "enabled", budgetTokens: 60_000 } })],
    ["thinking-high", "Gemini's default", opencode({ model: "google/gemini-3-pro-preview" })],
    ["compaction-model", "Anthropic", opencode({ model: "anthropic/claude-opus-4-6" })],
    ["compaction-model", "OpenAI", opencode({ model: "openai/gpt-5.5" })],
    ["compaction-disabled", "JSONC", { "opencode.jsonc": '{\n  // For now\n  "compaction": { "auto": false },\n}' }],
    ["compaction-disabled", "a tiered model", opencode({ model: "openai/gpt-5.4", compaction: { auto: false } })],
    ["pruning-disabled", "written", opencode({ compaction: { prune: false } })],
    ["long-context-tier", "an input limit", opencode({ model: "openai/gpt-5.4" })],
    ["long-context-tier", "a newer spelling", opencode({ model: "openai/gpt-5.4", compaction: { buffer: 9000 } })],
    ["long-context-tier", "no input limit", opencode({ model: "google/gemini-2.5-pro" })],
    ["tool-output-cap", "bytes", opencode({ tool_output: { max_bytes: 1_000_000 } })],
  ],
  "gemini-cli": [
    ["thinking-high", "no settings file", { "GEMINI.md": "Be brief." }],
    ["thinking-high", "a level", geminiThinking("gemini-3-pro-preview", { thinkingLevel: "HIGH" })],
    ["thinking-high", "an override without a level", geminiThinking("gemini-3-pro-preview", { includeThoughts: true })],
    ["thinking-high", "a budget", geminiThinking("gemini-2.5-pro", { thinkingBudget: 32_768 })],
    ["thinking-adaptive", "an open budget", geminiThinking("gemini-2.5-pro", { thinkingBudget: -1 })],
    ["compaction-disabled", "a threshold of 1", gemini({ model: { compressionThreshold: 1 } })],
    ["long-context-tier", "inherited", { "GEMINI.md": "Be brief." }],
    [
      "long-context-tier",
      "the user's own settings",
      { "~/.gemini/settings.json": { model: { compressionThreshold: 0.7 } } },
      { user: true },
    ],
    ["tool-output-cap", "off", gemini({ tools: { truncateToolOutputThreshold: 0 } })],
    ["volatile-prefix", "the folder tree", { "GEMINI.md": lines(300) }],
  ],
  openclaw: [
    ["thinking-adaptive", "inherited", openclawHome()],
    [
      "thinking-adaptive",
      "an older version",
      openclawHome({ thinkingDefault: "adaptive" }),
      { agents: ["openclaw@2026.3.28"] },
    ],
    ["thinking-high", "max", openclawHome({ thinkingDefault: "max" })],
    [
      "cache-disabled",
      "no retention",
      openclawHome({ params: { cacheRetention: "none" }, heartbeat: { every: "0m" } }),
    ],
    ["heartbeat-misses-cache", "inherited", openclawHome()],
    ["heartbeat-misses-cache", "hourly", openclawHome({ heartbeat: { every: "1h" } })],
    ["heartbeat-misses-cache", "rare", openclawHome({ heartbeat: { every: "4h" } })],
    [
      "heartbeat-misses-cache",
      "a dear model",
      openclawModel("anthropic/claude-opus-4-6", { cost: rates(50) }, { heartbeat: { every: "10m" } }),
    ],
    [
      "heartbeat-misses-cache",
      "rare, on a dear model",
      openclawHome({ model: "anthropic/claude-opus-4-6", heartbeat: { every: "2h" } }),
    ],
    [
      "cache-disabled",
      "no retention, with rare heartbeats",
      openclawHome({ params: { cacheRetention: "none" }, heartbeat: { every: "12h" } }),
    ],
    ["heartbeat-cost", "warm and frequent", openclawHome({ heartbeat: { every: "2m" } })],
    ["heartbeat-cost", "inherited", openclawHome({ model: "openai/gpt-6-astra" })],
    [
      "heartbeat-cost",
      "a cache of half an hour",
      openclawHome({ model: "openai/gpt-6-astra", params: { cacheRetention: "long" }, heartbeat: { every: "10m" } }),
    ],
    ["heartbeat-cost", "a model of its own", openclawHome({ heartbeat: { model: "anthropic/claude-opus-4-6" } })],
    ["compaction-model", "Anthropic", openclawHome({ model: "anthropic/claude-opus-4-6" })],
    ["scheduled-job-cost", "every minute", openclawJobs([job()])],
    ["compaction-disabled", "written", openclawHome({ compaction: { enabled: false } })],
    ["pruning-disabled", "written", openclawHome({ contextPruning: { mode: "off" } })],
    ["long-context-tier", "contextTokens", openclawModel("openai/gpt-6-astra", { contextTokens: 900_000 })],
    ["long-context-tier", "contextWindow", openclawModel("openai/gpt-6-astra", { contextWindow: 1_050_000 })],
    ["tool-output-cap", "memory reads", openclawHome({ contextLimits: { memoryGetMaxChars: 200_000 } })],
    ["tool-output-cap", "start-up notes", openclawHome({ startupContext: { maxTotalChars: 40_000 } })],
    [
      "eager-tools",
      "no tool search",
      openclawHome({ heartbeat: { every: "0m" } }, {}, { tools: { toolSearch: false } }),
    ],
    ["image-size", "written", openclawHome({ imageMaxDimensionPx: 4096 })],
    [
      "post-compaction-sections",
      "too long",
      openclawHome({ compaction: { postCompactionSections: ["Rules"] } }, { "AGENTS.md": `## Rules\n${lines(50)}` }),
    ],
    [
      "pricing-override",
      "an open tier",
      openclawModel("acme/big", {
        cost: {
          tieredPricing: [
            { range: [0], ...rates(1) },
            { range: [500_000], ...rates(2) },
          ],
        },
      }),
    ],
  ],
};

/** The last name on the way to each plain value, and that value. A removal has only a name. */
function wordsOf(key, value) {
  if (typeof value === "object")
    return Object.entries(value).flatMap(([name, inner]) => wordsOf(Array.isArray(value) ? key : [name], inner));
  return [key.findLast((step) => typeof step === "string"), ...(value === undefined ? [] : [String(value)])];
}

describe.each(Object.entries(CASES))("%s", (agent, cases) => {
  test.for(cases)("the remedy for %s works: %s", ([rule, , given, options]) => {
    const files = Object.fromEntries(
      Object.entries(given).map(([path, content]) => [
        absolute(path),
        typeof content === "string" ? content : JSON.stringify(content, null, 2),
      ]),
    );
    const findingsOf = () => lint(files, { agents: [agent], ...options }).findings;
    const before = findingsOf();
    const finding = before.find((each) => each.rule === rule);
    const [{ text, edits }] = finding.remedies;
    expect(edits.length).toBeGreaterThan(0);

    for (const edit of edits) {
      const path = absolute(edit.path);
      for (const word of wordsOf(edit.key, edit.value)) expect(text).toContain(word);
      files[path] = withKeySet(files[path] ?? "", { ...edit, path });
    }
    const label = ({ rule, severity }) => `${severity} ${rule}`;
    const others = before.filter((each) => each.rule !== rule).map(label);
    expect(
      findingsOf()
        .map(label)
        .filter((each) => !others.includes(each)),
    ).toEqual([]);
  });
});

test("every rule about a setting has a case", () => {
  const ids = RULES.filter(({ group, id }) => group === "settings" && id !== PROSE_RULE).map(({ id }) => id);
  const covered = Object.values(CASES).flatMap((cases) => cases.map(([rule]) => rule));
  expect(new Set(covered)).toEqual(new Set([...ids, ...CACHE_SETTING_RULES]));
});

test.each([
  ["codex", "AGENTS.md"],
  ["claude-code", "CLAUDE.md"],
  ["opencode", "AGENTS.md"],
  ["gemini-cli", "GEMINI.md"],
  ["deepagents", "AGENTS.md"],
  ["claw-code", "CLAW.md"],
  ["cursor", "AGENTS.md"],
  ["copilot", ".github/copilot-instructions.md"],
])("%s has no error or warning for a short %s and default settings", (agent, path) => {
  const { prompts, findings } = lint(
    { [path]: "# Project\n\nRun the tests before you commit.\n" },
    { agents: [agent] },
  );
  expect(prompts[0].tokens.project).toBeGreaterThan(0);
  expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
});
