import { closeSync, existsSync, linkSync, openSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, posixTest, repositoryWith } from "../support/cli.ts";
import { manyTools } from "../support/mcp.ts";

const FILES = {
  "CLAUDE.md": "@docs/style.md\n",
  "docs/style.md": "Be brief.\n",
  "main.ts": "export {};\n",
  "other.json": "{}",
  "tools.json": JSON.stringify(manyTools(1)),
  "server.json": JSON.stringify({
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-09-29/server.schema.json",
    name: "com.example/docs",
    description: "Finds a page",
    version: "1.0.0",
  }),
};

test.each([
  ["CLAUDE.md", "lint"],
  ["docs/style.md", "lint"],
  ["server.json", "lint"],
  ["tools.json", "lint tools.json"],
  ["other.json", "lint --config other.json"],
  ["CLAUDE.md", "report --format html"],
  ["main.ts", "report --after-read main.ts"],
  ["main.ts", "why main.ts"],
])("%s is not replaced by the output of %s", async (name, command) => {
  const root = repositoryWith(FILES);
  const { code, stderr } = await cli(root, [...command.split(" "), "--output", name]);
  expect(code).toBe(2);
  expect(stderr).toMatch(`Cannot write ${name}: `);
  expect(readFileSync(`${root}/${name}`, "utf8")).toBe(FILES[name]);
});

test.each(["AGENTS.md", "agent-budget.baseline.json"])("%s is not created, since it would be read", async (name) => {
  const root = repositoryWith(FILES);
  expect((await cli(root, ["--output", name])).stderr).toContain("reads that file");
  expect(existsSync(`${root}/${name}`)).toBe(false);
});

posixTest.each(["soft.md", "hard.md"])("an input is known under its other name, %s", async (name) => {
  const root = repositoryWith({ ...FILES, "soft.md": { link: "CLAUDE.md" } });
  linkSync(`${root}/CLAUDE.md`, `${root}/hard.md`);
  expect((await cli(root, ["--output", name])).code).toBe(2);
  expect(readFileSync(`${root}/CLAUDE.md`, "utf8")).toBe(FILES["CLAUDE.md"]);
});

test("an earlier result is replaced", async () => {
  const root = repositoryWith({ ...FILES, "result.json": "{}" });
  expect((await cli(root, ["--format", "json", "--output", "result.json"])).code).toBe(0);
  expect(JSON.parse(readFileSync(`${root}/result.json`, "utf8")).schemaVersion).toBe(1);
});

posixTest("a stream is written to, and a log behind it keeps its text", async () => {
  const root = repositoryWith({ ...FILES, log: "Earlier.\n" });
  const { stdout } = await cli(root, []);
  expect((await cli(root, ["--output", "/dev/stdout"])).stdout).toBe(stdout);
  const descriptor = openSync(`${root}/log`, "a");
  await cli(root, ["--output", `/dev/fd/${descriptor}`]);
  closeSync(descriptor);
  expect(readFileSync(`${root}/log`, "utf8")).toBe(`Earlier.\n${stdout}`);
});
