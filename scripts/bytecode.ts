import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BYTECODE_ENDING } from "../src/cli/bytecode.ts";
import { writeRepository } from "./bench/repositories.ts";
import { TYPICAL_REPOSITORIES } from "./typical-repositories.ts";

/** Saves each bundle's bytecode when the run ends, by when the functions that a run uses are compiled too. */
const SAVE_ON_EXIT = `
const fs = require("node:fs");
const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    const saved = () => Buffer.concat([this.createCachedData(), fs.readFileSync(options.filename)]);
    process.on("exit", () => fs.writeFileSync(options.filename + "${BYTECODE_ENDING}", saved()));
  }
};`;

/** Runs the built command on each typical repository. A run starts from the bytecode so far, and adds to it. */
export function saveBytecode(): void {
  for (const { shape, files } of TYPICAL_REPOSITORIES) {
    const folder = mkdtempSync(join(tmpdir(), "agent-budget-build-"));
    try {
      writeRepository(folder, shape, { ...files, ".git/HEAD": "", "save.cjs": SAVE_ON_EXIT });
      const args = ["--require", "./save.cjs", resolve("dist/cli.js"), "lint"];
      const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
      if (status !== 0 && status !== 1) throw new Error(`The built command failed: ${stderr}`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
