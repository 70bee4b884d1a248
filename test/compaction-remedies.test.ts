import { expect, test } from "vitest";
import { fixSession } from "../src/commands/fix.ts";
import { formatFixes } from "../src/reporters/fix-text.ts";
import { type Files, linted, type Options, sessionOf } from "./support/memory.ts";
import { openclawModel } from "./support/openclaw.ts";
import { lines, skill } from "./support/text.ts";

const RULE = "base-exceeds-compaction";
const findingIn = (files: Files, options?: Options) =>
  linted(files, options).findings.find(({ rule }) => rule === RULE);
const limited = (limit: object) => ({
  "opencode.json": { model: "local/small", provider: { local: { models: { small: { limit } } } } },
});

test.each([
  ["model_auto_compact_token_limit", { ".codex/config.toml": "model_auto_compact_token_limit = 8000\n" }],
  ["model_context_window", { ".codex/config.toml": "model_context_window = 8192\n" }],
  ["PCT_OVERRIDE", { ".claude/settings.json": { env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "1" } } }],
  ["autoCompactWindow", { ".claude/settings.json": { autoCompactWindow: 100_000 }, "CLAUDE.md": lines(2000) }],
  ["compressionThreshold", { ".gemini/settings.json": { model: { compressionThreshold: 0.01 } } }],
  ["limit.context", limited({ context: 8000, output: 2000 })],
  ["limit.context", limited({ context: 8000, output: 16_000 })],
  ["limit.input", limited({ context: 9000, input: 8000, output: 1000 })],
  [
    "compaction.reserved",
    {
      "opencode.json": {
        ...limited({ context: 200_000, input: 150_000, output: 9000 })["opencode.json"],
        compaction: { reserved: 145_000 },
      },
    },
  ],
  ["contextWindow", openclawModel("ollama/small", { contextWindow: 16_000 })],
])("the first remedy sets %s to a value that ends the finding", (key, files) => {
  const [remedy] = findingIn(files).remedies;
  expect(remedy.text).toContain(key);
  expect(remedy.effect.ended.map(({ rule }) => rule)).toContain(RULE);
});

const PROFILES = {
  "openclaw.json": {
    meta: { lastTouchedVersion: "2026.3.28" },
    models: { providers: { ollama: { models: [{ id: "small", contextWindow: 30_000 }] } } },
    agents: {
      defaults: { model: "ollama/small" },
      list: ["ada", "bo", "cy"].map((id) => ({ id, workspace: `./${id}` })),
    },
  },
  ...Object.fromEntries(["ada", "bo", "cy"].map((id) => [`${id}/SOUL.md`, "Be kind.\n"])),
};

test("profiles on a small window are named, with the window that would do", () => {
  const { severity, headline, remedies } = findingIn(PROFILES);
  expect([severity, headline]).toEqual(["error", expect.stringContaining("OpenClaw (ada, bo and cy)")]);
  expect(remedies.map(({ text, effect }) => [text, effect.ended.some(({ rule }) => rule === RULE)])).toEqual([
    ["Set models.providers.ollama.models[0].contextWindow to 50000.", true],
  ]);
});

test("--fix-unsafe sets the window, and says what the user must check", () => {
  expect(fixSession(sessionOf(PROFILES), { isDryRun: true })).toMatchObject({ applied: [], unsafeCount: 1 });
  const result = fixSession(sessionOf(PROFILES), { isDryRun: true, isUnsafe: true });
  expect(formatFixes(result)).toContain("contextWindow to 50000. The model must really have a window of that size.");
  expect(findingIn({ ...PROFILES, "openclaw.json": result.changes[0].after })).toBeUndefined();
});

test("a smaller reserve comes first where it leaves enough room", () => {
  const config = structuredClone(PROFILES["openclaw.json"]);
  config.models.providers.ollama.models[0].contextWindow = 40_000;
  const [{ text, effect }] = findingIn({ ...PROFILES, "openclaw.json": config }).remedies;
  expect(text).toContain("reserveTokensFloor to 10000");
  expect(effect.ended.map(({ rule }) => rule)).toContain(RULE);
});

test("a prompt that is too large already does not hold back a safe fix", () => {
  const files = { ...PROFILES, "ada/skills/ship/SKILL.md": skill("ship", "Use when: you ship") };
  const { applied, dropped } = fixSession(sessionOf(files), { isDryRun: true });
  expect([applied.map(({ path }) => path), dropped]).toEqual([["ada/skills/ship/SKILL.md"], []]);
});

test("a smaller prompt is suggested only where the user's own text could end the finding", () => {
  const textsFor = (count: number, limit: number) =>
    findingIn({ ".codex/config.toml": `model_auto_compact_token_limit = ${limit}\n`, "AGENTS.md": lines(count) })
      .remedies.map(({ text }) => text)
      .join();
  expect(textsFor(400, 25_000)).toMatch(/Take [\d,]+ of your [\d,]+ tokens/);
  expect(textsFor(1, 8000)).not.toContain("Take");
});
