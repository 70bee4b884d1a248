import { chmodSync, existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, cliWithoutRoot, posixTest, repositoryWith } from "../support/cli.ts";
import { lines, skill } from "../support/text.ts";

const NAMES = ["one", "two", "zoo"];
const pathOf = (name: string) => `.agents/skills/${name}/SKILL.md`;
const WITH_BOM = Object.fromEntries(NAMES.map((name) => [pathOf(name), `\uFEFF${skill(name)}`]));
const FIX = ["--fix", "--agent", "codex"];
const unfixed = (root: string) =>
  NAMES.filter((name) => readFileSync(`${root}/${pathOf(name)}`, "utf8") !== skill(name));

async function withClosedFolder(root: string, folder: string, args: string[]) {
  for (const name of [".", ...readdirSync(root, { recursive: true })]) chmodSync(`${root}/${name}`, 0o777);
  chmodSync(`${root}/${folder}`, 0o555);
  return cliWithoutRoot(root, args).finally(() => chmodSync(`${root}/${folder}`, 0o755));
}

posixTest("--fix changes no file when the last is in a read-only folder", async () => {
  const root = repositoryWith(WITH_BOM);
  const { code, stderr } = await withClosedFolder(root, ".agents/skills/zoo", FIX);
  expect(code).toBe(2);
  expect(stderr).toContain(`${pathOf("zoo")}: there is no permission to write in its folder. Nothing was changed.`);
  expect(unfixed(root)).toEqual(NAMES);
});

posixTest("--fix names and leaves a read-only file, and keeps a hard link", async () => {
  const root = repositoryWith(WITH_BOM);
  chmodSync(`${root}/${pathOf("two")}`, 0o444);
  linkSync(`${root}/${pathOf("one")}`, `${root}/twin.md`);
  expect((await cli(root, FIX)).stderr).toContain(`Left ${pathOf("two")}`);
  expect(unfixed(root)).toEqual(["two"]);
  expect(readFileSync(`${root}/twin.md`, "utf8")).toBe(skill("one"));
});

test("--fix-unsafe leaves a file that stands where a folder is needed", async () => {
  const root = repositoryWith({ "AGENTS.md": lines(700), ".codex": "" });
  const { code, stderr } = await cli(root, ["--fix-unsafe"]);
  expect(code).toBe(1);
  expect(stderr).not.toMatch(/Fixed|bug/);
  expect(readFileSync(`${root}/.codex`, "utf8")).toBe("");
});

posixTest.each([
  ["init", "agent-budget.config.json"],
  ["--update-baseline", "agent-budget.baseline.json"],
])("%s in a read-only root names the file and the cause", async (argument, name) => {
  const root = repositoryWith({ "AGENTS.md": lines(700) });
  expect(await withClosedFolder(root, ".", [argument])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(`Cannot write ${name}: there is no permission to write in its folder.`),
  });
});

test("init writes none of its files when one cannot be written", async () => {
  const root = repositoryWith({ "AGENTS.md": lines(700), ".github": "" });
  expect(await cli(root, ["init", "--github"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(".github is not a folder. Nothing was changed."),
  });
  expect(existsSync(`${root}/agent-budget.config.json`)).toBe(false);
});
