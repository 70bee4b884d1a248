import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BYTECODE_ENDING } from "../src/cli/bytecode.ts";
import { BUILT_CLI, folderWith } from "./support/cli.ts";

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

const NOTE_REFUSALS = `
const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    console.error(require("node:path").basename(options.filename), this.cachedDataRejected === false ? "used" : "unused");
  }
};`;

test("lint uses the saved bytecode, under flags that V8 knows", () => {
  const cwd = folderWith({ "note.cjs": NOTE_REFUSALS, "AGENTS.md": "Be brief.\n", ".codex/config.toml": "" });
  const { stderr, status } = spawnSync(process.execPath, ["-r", "./note.cjs", BUILT_CLI], { cwd, encoding: "utf8" });
  expect({ stderr, status }).toEqual({ stderr: "command.cjs used\ntoml.cjs used\n", status: 0 });
});

test("a long command takes the flags back without a word from V8", () => {
  const cwd = folderWith({ "AGENTS.md": "Be brief.\n", ".codex/config.toml": "" });
  const { stderr, status } = spawnSync(process.execPath, [BUILT_CLI, "optimize"], { cwd, encoding: "utf8" });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
});
