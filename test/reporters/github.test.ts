import { expect, test } from "vitest";
import { formatGithub } from "../../src/reporters/github.ts";
import { linted } from "../support/memory.ts";
import { ACTS_IN_A_LOG, HOSTILE, resultSaying, resultWith, starved } from "../support/reported.ts";

const commandsOf = (output) => output.split("\n").filter((line) => line.trimStart().startsWith("::"));

test("an annotation has the place, the rule, the message and the fix", () => {
  const said = { headline: "Cut", details: ["50% lost."], remedies: [{ text: "Trim." }] };
  const result = resultWith([{ path: "a,b:c%.md", line: 2, endLine: 5, ...said }]);
  expect(formatGithub(result)).toBe(
    "::error file=a%2Cb%3Ac%25.md,line=2,endLine=5,title=agent-budget%3A truncated-file" +
      "::a,b:c%25.md:2: Cut%0A50%25 lost.%0AFix: Trim.\n1 error\n",
  );
});

test("it keeps to ten of each level, worst first, and counts the rest", () => {
  const many = (severity, length) => Array.from({ length }, () => ({ severity }));
  const output = formatGithub(resultWith([...many("info", 1), ...many("warning", 11), ...many("error", 12)]));
  expect(commandsOf(output).map((line) => line.split(" ")[0])).toEqual([
    ...Array(10).fill("::error"),
    ...Array(10).fill("::warning"),
    "::notice",
  ]);
  expect(output).toContain("3 more findings not annotated");
});

test("losses with one cause take one annotation, on the cause", () => {
  expect(commandsOf(formatGithub(linted(starved(12))))).toEqual([
    expect.stringMatching(/^::error file=AGENTS.md,line=1,.*so 12 files lose text: p11\/AGENTS.md:\d+, .* and 7 more/),
  ]);
});

test("a home file is named in the message alone", () => {
  expect(formatGithub(resultWith([{ path: "~/a.md" }]))).toMatch(/^::error title=[^:]+::~\/a.md:/);
});

test.each(HOSTILE)("%j makes no command or property", (text) => {
  const output = formatGithub(resultSaying(text));
  expect(output).not.toMatch(ACTS_IN_A_LOG);
  expect(
    commandsOf(output).map((line) => line.match(/^::(\w+) file=[^,:]+,line=\d+,endLine=\d+,title=[^,:]+::/)?.[1]),
  ).toEqual(["error", "error", "warning", "notice"]);
});
