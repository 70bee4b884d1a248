import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BYTECODE_ENDING } from "../src/cli/bytecode.ts";
import { prose } from "./bench/prose.ts";
import { SMALL, writeRepository } from "./bench/repositories.ts";

/** Saves the command's bytecode when the run ends, by when the functions that a run uses are compiled too. */
const SAVE_ON_EXIT = `
const fs = require("node:fs");
const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    const saved = () => Buffer.concat([fs.readFileSync(options.filename), this.createCachedData()]);
    process.on("exit", () => fs.writeFileSync(options.filename + "${BYTECODE_ENDING}", saved()));
  }
};`;

/** Files that bring in the parsers and validators which the benchmark's repository does not need. */
const MORE_FILES = {
  "agent-budget.config.json": '{ "ignore": ["legacy/**"] }',
  ".claude/rules/sql.md": '---\npaths:\n  - "**/*.sql"\n---\n- Name `every` constraint, as in @docs/sql.md\n',
  ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\nBe brief.\n",
  "GEMINI.md": "@AGENTS.md\n",
  "openclaw.json":
    '{ "agents": { "defaults": { "model": "anthropic/claude-sonnet-4-6", "thinkingDefault": "high" } } }',
  // A cut, so that the plan of moves and the trials of remedies are compiled too.
  ".codex/config.toml": 'project_doc_max_bytes = 6000\nmodel_reasoning_effort = "xhigh"\n',
  "api/AGENTS.md": `${prose(4000, 1)}\nLast updated: 2026-12-01. See [the rules](../AGENTS.md#part-1).\n`,
  ".agents/skills/odd/SKILL.md": "---\nname: odd\ndescription: Closes issue #1\n---\n",
};

/** Runs the built command once, on a typical repository. */
export function saveBytecode(): void {
  const folder = mkdtempSync(join(tmpdir(), "agent-budget-build-"));
  try {
    writeRepository(folder, SMALL, MORE_FILES);
    writeFileSync(join(folder, "save.cjs"), SAVE_ON_EXIT);
    const args = ["--require", "./save.cjs", resolve("dist/cli.js"), "lint", "--root", "."];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    if (status !== 0 && status !== 1) throw new Error(`The built command failed: ${stderr}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
