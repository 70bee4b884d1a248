import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatBaseline, readBaseline } from "../../src/compare/baseline.ts";
import { cli, repositoryWith, writeFiles } from "../support/cli.ts";
import { briefly, sessionOf } from "../support/memory.ts";
import { lines, skills } from "../support/text.ts";

const FILE = "agent-budget.baseline.json";
const CUT = { "AGENTS.md": lines(700) };
const STORED_VERSION_1 = `{
  "version": 1,
  "findings": [
    {"path":"AGENTS.md","rule":"truncated-file","agents":["codex"],"severity":"error","amount":2232}
  ]
}
`;

test("a known finding stays quiet until it gets worse", async () => {
  const root = repositoryWith(CUT);
  expect((await cli(root, ["--update-baseline"])).code).toBe(0);
  expect(readFileSync(`${root}/${FILE}`, "utf8")).toBe(STORED_VERSION_1.replace("2232", '2232,"unit":"byte"'));
  expect(await cli(root, [])).toMatchObject({ code: 0, stdout: expect.stringContaining("1 known finding") });
  writeFiles(root, { "AGENTS.md": `# Moved\n\n${lines(690)}` });
  expect((await cli(root, [])).code).toBe(0);
  writeFiles(root, { "AGENTS.md": lines(701) });
  expect((await cli(root, [])).code).toBe(1);
});

test("updating it for one agent keeps the entries of the others", async () => {
  const root = repositoryWith({ ...CUT, ".claw.json": "{}" });
  await cli(root, ["--update-baseline"]);
  await cli(root, ["--update-baseline", "--agent", "codex"]);
  expect((await cli(root, [])).code).toBe(0);
});

test("a known secret does not excuse another in its place", async () => {
  const root = repositoryWith({ "AGENTS.md": "password: q7Zk2mV9xR4tB8nLw3Hc\n" });
  await cli(root, ["--update-baseline"]);
  expect((await cli(root, [])).code).toBe(0);
  writeFiles(root, { "AGENTS.md": "password: w3Hc6Jd1Fs5Gy0PaE2uT\n" });
  expect((await cli(root, [])).code).toBe(1);
});

test("a baseline saved with a BOM and CRLF reads the same", async () => {
  expect(
    (await cli(repositoryWith({ ...CUT, [FILE]: `\uFEFF${STORED_VERSION_1.replaceAll("\n", "\r\n")}` }), [])).code,
  ).toBe(0);
});

test("a laptop and CI agree, whatever their local files and the path of the checkout", async () => {
  const shared = {
    ".gitignore": "CLAUDE.local.md\n",
    "CLAUDE.md": lines(20),
    "opencode.json": "{}",
    "agent-budget.config.json": '{"budget": {"project": 100}}',
    ...skills(".claude/skills", 5),
  };
  const laptop = repositoryWith({ ...shared, "CLAUDE.local.md": lines(3, "mine") });
  const runner = `${repositoryWith()}/home/runner/work/a-long-name`;
  writeFiles(runner, { ...shared, ".git/HEAD": "" });
  const baselines = [];
  for (const root of [laptop, runner]) {
    await cli(root, ["--update-baseline"]);
    baselines.push(readFileSync(`${root}/${FILE}`, "utf8"));
    expect((await cli(root, [])).code).toBe(0);
  }
  expect(baselines[0]).toContain("over-budget");
  expect(baselines[0]).toBe(baselines[1]);
  writeFiles(laptop, { "CLAUDE.md": lines(21) });
  expect((await cli(laptop, [])).code).toBe(1);
});

test.each([
  ["<<<<<<< HEAD", [], `${FILE}:1: not valid JSON`],
  ['{"findings": [\n{"rule": "x"}]}', [], `${FILE}:2: an entry needs`],
  [
    STORED_VERSION_1.replace("2232", '"2232"'),
    [],
    `${FILE}:4: an entry needs "amount" to be a number, without quotes.`,
  ],
  [STORED_VERSION_1.replace("2232", "null"), [], `${FILE}:4: an entry needs "amount" to be a number`],
  [STORED_VERSION_1.replace('"error"', '"fatal"'), [], 'needs "severity" to be error, warning or info.'],
  [STORED_VERSION_1.replace('["codex"]', "null"), [], 'needs "agents" to be a list'],
  ['{"version": 2}', ["--update-baseline"], "needs a newer agent-budget"],
])("the baseline %j is a usage error, and is left alone", async (text, args, message) => {
  const root = repositoryWith({ ...CUT, [FILE]: text });
  expect(await cli(root, args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(readFileSync(`${root}/${FILE}`, "utf8")).toBe(text);
});

test.each([
  ["<!-- agent-budget-disable volatile-content -->\n", []],
  ["<!-- agent-budget-disable near-limit, volatile-content -- on purpose -->\r\n", [], 1],
  ["<!-- agent-budget-disable-next-line volatile-content -->\n", [3]],
  ["<!-- agent-budget-disable-next-line volatile-content -->\n\n", [4]],
  ["<!-- agent-budget-disable near-limit -->\n", [2, 3], 1],
  ["`<!-- agent-budget-disable volatile-content -->`\n", [2, 3]],
])("after %j, stamps are found on lines %j", (comment, found, unused = 0) => {
  const findings = briefly({ "AGENTS.md": `${comment}Current time: 10:00\nRun count: 4\n` });
  expect(findings.toSorted()).toEqual([
    ...Array(unused).fill("AGENTS.md:1 warning unused-suppression"),
    ...found.map((line) => `AGENTS.md:${line} warning volatile-content`),
  ]);
});

test("an entry keeps its unit and its dollars, and knows its line", () => {
  const bare = { rule: "a", path: "a.md", subject: "", agents: ["codex"], severity: "error" as const, amount: 1 };
  const priced = { ...bare, path: "b.md", unit: "token", dollars: 9.84 };
  const text = formatBaseline([priced, bare]);
  expect(JSON.parse(text).version).toBe(1);
  expect(readBaseline(sessionOf({ [FILE]: text }).tree)).toEqual([
    { ...bare, line: 4 },
    { ...priced, line: 5 },
  ]);
});

test("an update keeps each comment with its entry, and those of an entry that is gone", async () => {
  const entry = (path: string, amount: number) =>
    JSON.stringify({ path, rule: "truncated-file", agents: ["codex"], severity: "error", amount });
  const baseline = (...list: string[]) =>
    `// Ask before adding.\n{\n  "version": 1,\n  "findings": [\n${list.map((line) => `    ${line}\n`).join("")}  ]\n}\n`;
  const old = baseline(`${entry("a//b.md", 1)}, // Gone.`, "/* Split it. */", `${entry("AGENTS.md", 5)} // By May.`);
  const root = repositoryWith({ ...CUT, [FILE]: old });
  for (let run = 0; run < 2; run++) {
    await cli(root, ["--update-baseline"]);
    const text = readFileSync(`${root}/${FILE}`, "utf8");
    expect(text.replace(/(?<="amount":\d+),[^}]*/, "")).toBe(
      baseline("/* Split it. */", `${entry("AGENTS.md", 2232)} // By May.`, "// Gone."),
    );
  }
  expect((await cli(root, [])).code).toBe(0);
});
