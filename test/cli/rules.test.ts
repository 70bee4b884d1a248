import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { cli, folderWith } from "../support/cli.ts";

const rules = (...args: string[]) => cli(".", ["rules", ...args]);
const tooWide = (text: string) => text.split("\n").filter((line) => line.length > 80);

test("lists every rule by group, aligned within 80 columns", async () => {
  const { code, stdout } = await rules();
  const rows = [...stdout.matchAll(/^ {2}([a-z-]+) +(?:error|warning|info) +/gm)];
  expect(code).toBe(0);
  expect(stdout.match(/^\w+$/gm)).toEqual(["size", "truncation", "loading", "cache", "settings"]);
  expect(rows.map(([, id]) => id).sort()).toEqual(RULES.map(({ id }) => id).sort());
  expect(new Set(rows.map(([lead]) => lead.length)).size).toBe(1);
  expect(tooWide(stdout)).toEqual([]);
});

test("gives JSON, with the page for one rule", async () => {
  const all = JSON.parse((await rules("--format", "json")).stdout);
  const one = JSON.parse((await rules("near-limit", "--format", "json")).stdout);
  const listed = all.rules.find(({ id }) => id === "near-limit");
  expect(all.rules).toHaveLength(RULES.length);
  expect(listed).toMatchObject({ group: "truncation", severity: "warning", options: { percent: 90 } });
  expect(one).toEqual({ schemaVersion: 1, rules: [{ ...listed, page: expect.stringMatching(/^# near-limit\n/) }] });
});

test.each(RULES)("lays out the page of $id", async ({ id }) => {
  const { stdout } = await rules(id);
  const prose = stdout.replace(/^ {6}.*/gm, "");
  expect(prose.match(/^\S.*/gm)).toEqual(expect.arrayContaining([id, "Bad", "Good", "When to turn it off"]));
  expect(prose).not.toMatch(/```|\|---/);
  expect(tooWide(prose)).toEqual([]);
});

test("names the nearest rule for an unknown id", async () => {
  expect(await rules("prefix-chrun")).toEqual({
    code: 2,
    stdout: "",
    stderr: 'error: Unknown rule "prefix-chrun". Did you mean "prefix-churn"?\n',
  });
});

test("needs only the files that are published", () => {
  const folder = folderWith();
  for (const name of ["dist", "package.json"]) cpSync(name, `${folder}/${name}`, { recursive: true });
  const page = execFileSync(process.execPath, ["dist/cli.js", "rules", "prefix-churn"], { cwd: folder });
  expect(String(page)).toContain("\n      Run `npm test` before each commit.\n");
});
