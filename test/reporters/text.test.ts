import { describe, expect, test } from "vitest";
import { formatText } from "../../src/reporters/text.ts";
import { briefly, linted } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";
import { ACTS_IN_A_LOG, HOSTILE, resultSaying, resultWith } from "../support/reported.ts";
import { lines } from "../support/text.ts";

const WIDE = { columns: 1000, color: false };
const summaryOf = (result) => formatText(result, WIDE).split("\n\n")[0].split("\n");
const cellsOf = (line: string) => line.split(/ {2,}/);

describe("the summary", () => {
  const rules = { "AGENTS.md": lines(10), "api/AGENTS.md": lines(5, "api") };

  test("of one agent is a few labelled lines", () => {
    const [title, ...rows] = summaryOf(linted(rules));
    expect(title.trim()).toMatch(/^Codex [\d.]+$/);
    expect(rows.map((row) => cellsOf(row.trim())[0])).toEqual(
      expect.arrayContaining(["Base prompt", "Started in", "Model", "Assumed"]),
    );
  });

  test("of several agents is a row each, with their sizes", () => {
    const result = linted({ ...rules, "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@AGENTS.md\n" });
    const [header, ...rows] = summaryOf(result).map(cellsOf);
    const atRoot = result.prompts.filter(({ cwd }) => cwd === ".");
    expect(header).toEqual(["Base prompt of", "Tokens", "Yours", "A month", "Model and thinking"]);
    expect(rows.slice(0, 3).map((row) => row.slice(0, 3))).toEqual(
      atRoot.map(({ agentName, version, tokens }) => [
        `${agentName} ${version}`,
        tokens.total.toLocaleString("en"),
        String(tokens.project),
      ]),
    );
    expect(rows.slice(3).map(([label]) => label)).toEqual(["Started in", "Assumed", "Not counted"]);
    expect(rows[3][1]).toMatch(/^2 folders for Codex \(up to [\d,]+ tokens and \$[\d.]+\)/);
  });

  test("of several profiles is a row each, and says each assumption once", () => {
    const ids = ["main", "mail", "news", "alerts"];
    const config = { agents: { list: ids.map((id) => ({ id, workspace: "~/.openclaw/workspace" })) } };
    const result = linted({ ...openclawHome(), "openclaw.json": config });
    const [, title, ...rows] = summaryOf(result);
    expect(title).toMatch(/^OpenClaw [\d.]+$/);
    expect(rows.slice(0, 4).map((row) => row.match(/^ {2}(\w+) +[\d,]+ /)?.[1])).toEqual(ids);
    expect(rows.length).toBeLessThanOrEqual(6);
    const said = result.prompts.flatMap(({ assumed, notCounted }) => [...assumed, ...notCounted]);
    expect(said.length).toBeGreaterThan(new Set(said).size);
    for (const each of said) expect(rows.join("\n").split(each), each).toHaveLength(2);
  });

  test("keeps each profile to one line in 80 columns, beside an agent with start folders", () => {
    const list = ["architect", "ui-designer"].map((id) => ({ id, workspace: "~/.openclaw/workspace" }));
    const files = { ...rules, ...openclawHome() };
    files["openclaw.json"].agents.list = list;
    const table = formatText(linted(files), { columns: 80, color: false }).split("\nStarted in")[0].split("\n");
    expect(table.map((line) => line.trim().split(" ")[0])).toEqual([
      "Base",
      "Codex",
      "OpenClaw",
      "architect",
      "ui-designer",
    ]);
    expect(table.at(-1)).toMatch(/ claude-sonnet-4-6; adaptive, high$/);
  });

  test("names the agents for an assumption that holds for only some", () => {
    const result = linted({ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n" });
    const [codex, claude] = result.prompts;
    const prompts = [
      { ...codex, assumed: ["trust", "a version"] },
      { ...claude, assumed: ["a version"] },
    ];
    expect(summaryOf({ ...result, prompts }).map(cellsOf)).toContainEqual([
      "Assumed",
      "5,040 requests a month; a version; for Codex, trust",
    ]);
  });
});

describe("the order of findings", () => {
  test("within a severity is text lost, then money, then the rest, whatever the paths", () => {
    const files = {
      ".mcp.json": { mcpServers: { db: { command: "npx", args: ["db-server@latest"] } } },
      ".claude/settings.json": { effortLevel: "xhigh" },
      "CLAUDE.md": "See [the guide](gone.md).\n@missing.md\n<!-- agent-budget-disable near-limit -->\n",
    };
    const rules = linted(files)
      .findings.filter(({ severity }) => severity === "warning")
      .map(({ rule }) => rule);
    const wanted = ["broken-import", "thinking-high", "unused-suppression"];
    expect(rules.filter((rule) => wanted.includes(rule))).toEqual(wanted);
  });

  test("puts a secret before the largest loss, and that before a smaller one", () => {
    const files = {
      "AGENTS.md": "Be brief.\n",
      "a/AGENTS.md": lines(660, "a"),
      "b/AGENTS.md": lines(900, "b"),
      "c/AGENTS.md": "password: q7Zk2mV9xR4tB8nLw3Hc\n",
    };
    expect(briefly(files).slice(0, 3)).toEqual([
      "c/AGENTS.md:1 error secret-in-prompt",
      "b/AGENTS.md:656 error truncated-file",
      "a/AGENTS.md:656 error truncated-file",
    ]);
  });
});

describe("advice", () => {
  const advice = (rule: string, line = 1) => ({
    rule,
    line,
    path: "a.md",
    severity: "info",
    loss: undefined,
    headline: "It is large",
    remedies: [{ text: "Trim it." }, { text: "Split it." }],
  });
  const adviceLines = (findings) => formatText(resultWith(findings), WIDE, true).split("\n\n")[0].split("\n");

  test("is one entry for each rule, with its first case and its best remedy", () => {
    expect(adviceLines([advice("one", 7), advice("two"), advice("one", 2), advice("one", 3)])).toEqual([
      "a.md:7 and 2 more  info  It is large. Trim it.  [one]",
      "a.md:1  info  It is large. Trim it.  [two]",
    ]);
  });

  test("is at most five entries, the last of which counts the rest", () => {
    const ofRules = (rules: string) => [...rules].map((rule) => advice(rule));
    expect(adviceLines(ofRules("abcde")).map((line) => line.slice(-3))).toEqual(["[a]", "[b]", "[c]", "[d]", "[e]"]);
    const shown = adviceLines(ofRules("abcdeff"));
    expect(shown).toHaveLength(5);
    expect(shown.at(-1)).toBe("and 3 more pieces of advice, which --format json lists");
  });
});

test.each(HOSTILE)("%j cannot drive a terminal", (text) => {
  expect(formatText(resultSaying(text), WIDE)).not.toMatch(ACTS_IN_A_LOG);
});
