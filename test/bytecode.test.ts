import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BYTECODE_ENDING } from "../src/cli/bytecode.ts";
import { folderWith } from "./support/cli.ts";

test("an edit of equal length to a bundle is run, not its saved bytecode", () => {
  const [before, after] = ["--max-warnings", "--top-warnings"];
  const copy = folderWith({ "package.json": readFileSync("package.json") });
  cpSync("dist", `${copy}/dist`, { recursive: true });
  const bundles = readdirSync(`${copy}/dist/lib`)
    .filter((name) => name.endsWith(BYTECODE_ENDING))
    .map((name) => `${copy}/dist/lib/${name.slice(0, -BYTECODE_ENDING.length)}`);
  const run = (...args: string[]) =>
    execFileSync(process.execPath, [`${copy}/dist/cli.js`, ...args], { cwd: folderWith(), encoding: "utf8" });
  expect(run("lint", "--help")).toContain(before);
  for (const path of bundles) writeFileSync(path, readFileSync(path, "utf8").replaceAll(before, after));
  expect(run("lint", "--help")).toContain(after);
});
