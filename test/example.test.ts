import { expect, test } from "vitest";
import { cli } from "./support/cli.ts";

test("the example shows all four reports", async () => {
  const { code, stdout } = await cli(process.cwd(), ["lint", "--root", "fixtures/example", "--format", "json"]);
  const { prompts, findings } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(prompts.map(({ agent, cwd }) => `${agent} ${cwd}`)).toEqual([
    "codex .",
    "codex packages/billing",
    "codex packages/billing/webhooks",
    "openclaw .",
  ]);
  expect(findings.map(({ path, rule }) => `${path} ${rule}`)).toEqual([
    "packages/billing/AGENTS.md truncated-file",
    "packages/billing/webhooks/AGENTS.md skipped-file",
    "assistant/openclaw.json heartbeat-misses-cache",
    "AGENTS.md volatile-content",
    "assistant/openclaw.json thinking-adaptive",
    ".codex/config.toml thinking-high",
  ]);
});
