import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, git, posixTest, repositoryWith } from "../support/cli.ts";
import { SECTION, TITLE } from "../support/optimize.ts";

const TEXT = TITLE + SECTION.orders("Habits", 2000) + SECTION.table("Modules", 34_000);
const FILES = { "AGENTS.md": TEXT, ".codex/config.toml": "" };
const read = (root: string, path = "AGENTS.md") => readFileSync(`${root}/${path}`, "utf8");

test("by default it prints the plan and changes nothing", async () => {
  const root = repositoryWith(FILES);
  const { code, stdout } = await cli(root, ["optimize"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Modules \(a table\)/);
  expect(stdout).toMatch(/Lines lost +\d+ +0\n/);
  expect(stdout).toContain("Moved text arrives only when the model follows the link");
  expect(read(root)).toBe(TEXT);
});

posixTest("--write ends the cut and keeps the file's mode, and a second run is empty", async () => {
  const root = repositoryWith(FILES);
  chmodSync(`${root}/AGENTS.md`, 0o640);
  expect((await cli(root, ["optimize", "--write"])).stdout).toContain("Moved 1 section out of 1 file.");
  expect(statSync(`${root}/AGENTS.md`).mode & 0o777).toBe(0o640);
  expect((await cli(root, ["lint", "--max-warnings", "0"])).code).toBe(0);
  expect(await cli(root, ["optimize", "--write"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Nothing to move"),
  });
});

test("the change passes --base, since the model has a link to the moved lines", async () => {
  const root = repositoryWith(FILES);
  git(root, "add", "-A");
  git(root, "commit", "-m", "Start");
  await cli(root, ["optimize", "--write"]);
  expect((await cli(root, ["lint", "--base", "HEAD", "--strict"])).code).toBe(0);
});

test("--diff prints a patch that makes the same change as --write", async () => {
  const [patched, written] = [repositoryWith(FILES), repositoryWith(FILES)];
  writeFileSync(`${patched}/change.patch`, (await cli(patched, ["optimize", "--diff"])).stdout);
  git(patched, "apply", "change.patch");
  await cli(written, ["optimize", "--write"]);
  for (const path of ["AGENTS.md", "docs/agents/modules.md"]) expect(read(patched, path)).toBe(read(written, path));
});

test("a secret in moved text is hidden in the patch, and written as it is", async () => {
  const secret = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
  const root = repositoryWith({ ...FILES, "AGENTS.md": `${TEXT}The token is ${secret}\n` });
  expect((await cli(root, ["optimize", "--diff", "--write"])).stdout).not.toContain(secret);
  expect(read(root, "docs/agents/modules.md")).toContain(secret);
});

test("it exits with 1 when something is left, and the JSON says what", async () => {
  const root = repositoryWith(FILES);
  const { code, stdout } = await cli(root, ["optimize", "--keep", "Modules", "--format", "json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    moves: [],
    left: [{ rule: "truncated-file", help: expect.stringMatching(/project_doc_max_bytes.*adds [\d,]+ tokens/) }],
  });
});

test("a refused --output comes before any change", async () => {
  const root = repositoryWith(FILES);
  expect((await cli(root, ["optimize", "--write", "--output", "AGENTS.md"])).code).toBe(2);
  expect([read(root), existsSync(`${root}/docs`)]).toEqual([TEXT, false]);
});

test("--fix-unsafe creates every one-line CLAUDE.md that is missing", async () => {
  const packages = Object.fromEntries(["a", "b"].map((name) => [`${name}/AGENTS.md`, `Rules for ${name}.\n`]));
  const root = repositoryWith({ "CLAUDE.md": "Root rules.\n", ...packages });
  expect((await cli(root, ["--fix-unsafe", "--max-warnings", "0"])).code).toBe(0);
  expect([read(root, "a/CLAUDE.md"), read(root, "b/CLAUDE.md")]).toEqual(["@AGENTS.md\n", "@AGENTS.md\n"]);
});
