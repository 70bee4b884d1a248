import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { cli, repositoryWith } from "../support/cli.ts";
import { lines, skills } from "../support/text.ts";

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

describe("the sources", () => {
  const files = { "AGENTS.md": lines(700), "api/AGENTS.md": "Be brief.\n", ...skills(".agents/skills", 30) };
  const numberIn = (text: string) => Number(text.replaceAll(",", ""));

  async function sourcesOf(...args: string[]) {
    const root = repositoryWith(files);
    const { stdout } = await cli(root, ["report", "api", ...args], {
      isTTY: true,
      columns: 200,
      env: { NO_COLOR: "1" },
    });
    const [header, ...rows] = stdout
      .split("\n\n")
      .find((part) => part.includes("In every request"))
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/ {2,}/));
    const [{ sources, tokens }] = JSON.parse(
      (await cli(root, ["report", "api", "--format", "json", ...args])).stdout,
    ).prompts;
    return { title: header[0], rows, sizes: rows.map(([, size]) => numberIn(size)), sources, total: tokens.total };
  }

  test("come largest first, and the tail is one row that keeps the sum and hides no loss", async () => {
    const { title, rows, sizes, sources, total } = await sourcesOf();
    expect(title).toBe("In every request, largest first");
    expect(sizes.slice(0, 15)).toEqual(
      sources
        .map(({ tokens }) => tokens)
        .sort((a, b) => b - a)
        .slice(0, 15),
    );
    expect(rows.slice(15).map(([label]) => label)).toEqual([
      "api/AGENTS.md",
      `and ${sources.length - 16} smaller ones`,
    ]);
    expect(sizes.reduce((a, b) => a + b)).toBe(total);
  });

  test("come all and as sent with --wire-order, as they always do in JSON", async () => {
    const { title, rows, sources } = await sourcesOf("--wire-order");
    expect(title).toBe("In every request, in order");
    expect(rows.map(([label]) => label)).toEqual(sources.map(({ path, name }) => path ?? name));
    const namesOf = (some) => some.map(({ path, name }) => path ?? name);
    expect(namesOf((await sourcesOf()).sources)).toEqual(namesOf(sources));
  });
});
