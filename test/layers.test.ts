import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { importFaults } from "../scripts/layers.ts";

test("every source file keeps to the order of imports", () => {
  const paths = glob.sync("{src,rules}/**/*.ts");
  expect(paths).toContain("src/index.ts");
  expect(paths.flatMap((path) => importFaults(path, readFileSync(path, "utf8")))).toEqual([]);
});

test.each([
  ["src/base/a.ts", 'import { a } from "../files/a.ts";', "files does not come before base"],
  ["src/compare/a.ts", 'import type {\n  A,\n} from "../fix/a.ts";', "fix does not come before compare"],
  ["src/fix/a.ts", 'import { a } from "../compare/a.ts";', "compare does not come before fix"],
  ["src/agents/codex/a.ts", 'export * from "../../../rules/a.ts";', "rules does not come before agents"],
  ["src/parse/a.ts", 'type A = typeof import("../edits/a.ts");', "edits does not come before parse"],
  ["rules/size/a.ts", 'import "../../src/engine/a.ts";', "engine does not come before rules"],
  ["src/action/a.ts", 'import { a } from "../cli/a.ts";', "cli does not come before action"],
  ["src/cli/a.ts", 'import { a } from "../../scripts/a.ts";', "scripts does not come before cli"],
  ["rules/size/a.ts", 'import { a } from "../../src/agents/a.ts";', "a rule knows no agent"],
  ["rules/size/a.ts", 'import { a } from "node:os";', "does no I/O"],
  ["src/agents/a.ts", 'import { a } from "node:fs/promises";', "only through the FileTree"],
  ["src/reporters/a.ts", 'import { a } from "../engine/a.ts";', "a reporter only words"],
  ["src/new/a.ts", "", "has no place in the order"],
])("%s may not hold %j", (path, text, reason) => {
  expect(importFaults(path, text)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ["src/fix/a.ts", 'import { a } from "../engine/a.ts";'],
  ["src/agents/codex/a.ts", 'import { a } from "../shared/a.ts";'],
  ["src/index.ts", 'import { a } from "./reporters/a.ts";'],
  ["src/cli/a.ts", 'import manifest from "../../package.json" with { type: "json" };'],
  ["src/base/a.ts", '// Not to be taken from "../cli/a.ts".'],
])("%s may hold %j", (path, text) => {
  expect(importFaults(path, text)).toEqual([]);
});
