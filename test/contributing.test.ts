import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lintSession } from "../src/commands/lint.ts";
import { resolve } from "../src/files/paths.ts";
import { publicResult } from "../src/reporters/json.ts";
import { folderWith } from "./support/cli.ts";
import { modelOf } from "./support/documented.ts";
import { sessionOf } from "./support/memory.ts";
import { skills } from "./support/text.ts";

const PAGE = readFileSync("CONTRIBUTING.md", "utf8");
const [RULE, AGENT] = [...PAGE.matchAll(/```ts\n([\s\S]*?)```/g)].map(([, code]) => code);

/** The code with its imports made absolute, so that it runs elsewhere as it would in that folder. */
const asIn = (folder: string, code: string) =>
  code.replace(/from "(\.[^"]+)"/g, (_, path) => `from "${resolve(folder, path)}"`);

const savedExamples = () =>
  folderWith({
    "rule.ts": asIn("rules/size", RULE),
    "agent.ts": asIn("src/agents/acme", AGENT),
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({
      extends: resolve("tsconfig.json"),
      compilerOptions: { typeRoots: [resolve("node_modules/@types")] },
      include: ["*.ts"],
    }),
  });

test("the examples pass the type check", () => {
  const args = ["node_modules/typescript/bin/tsc", "-p", savedExamples()];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test("the example rule reports the 101st skill", async () => {
  const { default: rule } = await import(`${savedExamples()}/rule.ts`);
  const messages = (count: number) => {
    const session = sessionOf(skills(".agents/skills", count), { agents: ["opencode"] }).but({ rules: [rule] });
    return publicResult(lintSession(session)).findings.map(({ message }) => message);
  };
  expect(messages(100)).toEqual([]);
  expect(messages(101)).toEqual(["101 skills are listed in OpenCode"]);
});

test("the example agent is detected, prefers its own file and keeps to its limit", async () => {
  const { acme } = await import(`${savedExamples()}/agent.ts`);
  const files = { "ACME.md": "A rule.\n".repeat(6000), "AGENTS.md": "Hidden.\n", ...skills(".acme/skills", 1) };
  const { isDetected, arrivals, sources } = modelOf(acme, files);
  expect(isDetected).toBe(true);
  expect(arrivals).toEqual(["ACME.md", expect.stringMatching(/^\.acme\/skills\//)]);
  expect(sources[0].status).toBe("truncated");
});

test("every path that the page names exists", () => {
  const paths = [...PAGE.matchAll(/`((?:src|rules|scripts|test|docs|\.ci|\.github)\/[\w./-]+)`/g)].map(
    ([, path]) => path,
  );
  expect(paths).toContain("scripts/lab/inside/drivers");
  expect(paths.filter((path) => !/\bID\b/.test(path) && !existsSync(path))).toEqual([]);
});
