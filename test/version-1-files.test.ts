// Version 0.1.0 wrote this config, lock file and baseline for the files in repository.json. Users have such files, so
// never write these anew. every-key.config.json holds each key that the same version accepted.
import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readBaseline } from "../src/compare/baseline.ts";
import { readLock } from "../src/manifests/lock.ts";
import { cli, repositoryWith, writeFiles } from "./support/cli.ts";
import { sessionOf } from "./support/memory.ts";

const [CONFIG, LOCK, BASELINE] = ["config", "lock", "baseline"].map((kind) => `agent-budget.${kind}.json`);
const saved = (name: string) => readFileSync(`fixtures/version-1/${name}`, "utf8");
const FILES = {
  ...JSON.parse(saved("repository.json")),
  ...Object.fromEntries([CONFIG, LOCK, BASELINE].map((name) => [name, saved(name)])),
};
const ENTRIES = JSON.parse(saved(BASELINE)).findings;

async function findingsOfKnownRules(root: string) {
  const { findings } = JSON.parse((await cli(root, ["lint", "--format", "json"])).stdout);
  return findings.filter(({ rule }) => ENTRIES.some((entry) => entry.rule === rule));
}

test.each([CONFIG, "every-key.config.json"])("%s opens whole", (name) => {
  const { config } = sessionOf({ ...FILES, [CONFIG]: saved(name) });
  const written = parse(saved(name).replace(/\/\/.*/, ""));
  expect({ ...config, customAgents: config.customAgents?.value }).toMatchObject(written);
});

test("the lock file and the baseline open whole", () => {
  const { tree } = sessionOf(FILES);
  expect(readLock(tree)).toMatchObject(JSON.parse(saved(LOCK)).servers);
  expect(readBaseline(tree)).toMatchObject(ENTRIES);
});

test.each(["codex", "claude-code"])("the lock file still measures the server of %s", async (agent) => {
  const { stdout } = await cli(repositoryWith(FILES), ["report", "--agent", agent, "--format", "json"]);
  expect(JSON.parse(stdout).prompts[0].sources.find(({ name }) => name === "docs").measured).toBe(true);
});

test("the baseline still hides what it hid", async () => {
  const root = repositoryWith(FILES);
  expect(await findingsOfKnownRules(root)).toEqual([]);
  expect((await cli(root, ["lint"])).code).toBe(0);
  rmSync(`${root}/${BASELINE}`);
  const shown = (await findingsOfKnownRules(root)).map(({ rule }) => rule);
  const loud = ENTRIES.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
  expect(shown).toEqual(expect.arrayContaining(loud));
});

test("the baseline does not hide a finding that got worse", async () => {
  const root = repositoryWith(FILES);
  writeFiles(root, { "api/v2/AGENTS.md": `${FILES["api/v2/AGENTS.md"]}Add no new ones.\n` });
  expect(await findingsOfKnownRules(root)).toContainEqual(
    expect.objectContaining({ rule: "skipped-file", path: "api/v2/AGENTS.md" }),
  );
});
