import stringWidth from "string-width";
import { expect, test } from "vitest";
import { cli, repositoryWith } from "../support/cli.ts";
import { lines } from "../support/text.ts";

const FILES = {
  "AGENTS.md": `## Small\n${lines(20)}## 很大\n${lines(300)}`,
  "CLAUDE.md": "@AGENTS.md\n",
  "服务/AGENTS.md": lines(640, "zh"),
  "服务/v2/AGENTS.md": lines(20, "v2"),
};

async function report(...args: string[]) {
  const { stdout } = await cli(repositoryWith(FILES), ["report", ...args]);
  expect(Math.max(...stdout.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  return stdout;
}

test("a budget is a bar that the files fill in order, with the overflow outside it", async () => {
  const text = await report("服务/v2", "--agent", "codex");
  expect(text).toContain(`  [${"█".repeat(24)}${"▒".repeat(25)}]${"x".repeat(25)}\n`);
  expect(text).toMatch(/x 服务\/v2\/AGENTS\.md +1,000 +all lost/);
});

test("a budget with room shows it", async () => {
  expect(await report("--agent", "codex")).toContain(`  [${"█".repeat(36)}${"·".repeat(38)}]\n`);
});

test("--all is a table of start folders against agents", async () => {
  const text = await report("--all");
  expect(text).toMatch(/^Start folder +Codex +Claude Code\n\. +[\d,]+ +[\d,]+\n服务 +! [\d,]+ /);
});

test("--sections ranks headings by tokens", async () => {
  expect(await report("--sections", "--agent", "codex")).toMatch(/AGENTS\.md:22 .* 很大\n +AGENTS\.md:1 .* Small\n/);
});
