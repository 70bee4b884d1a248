import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { TextFile } from "../../src/files/text-file.ts";
import { parseYaml } from "../../src/parse/yaml.ts";
import { BUILT_CLI, repositoryWith } from "../support/cli.ts";

const NESTINGS = {
  lists: (levels: number) => `a: ${"[".repeat(levels)}${"]".repeat(levels)}`,
  maps: (levels: number) => `a: ${"{b: ".repeat(levels)}1${"}".repeat(levels)}`,
  items: (levels: number) => `${"- ".repeat(levels)}a`,
};
const faultOf = (text: string) => parseYaml(new TextFile("/a.yaml", text)).fault;

test.each(Object.entries(NESTINGS))("nested %s are read within our limit, and given up past it", (_, nested) => {
  expect(faultOf(nested(90))).toBeUndefined();
  expect(faultOf(nested(10_000))).toMatchObject({ isOurLimit: true, message: "it nests more than 100 levels deep" });
});

// Only a new process still has to compile the library's patterns, which aborts Node if the stack is full.
test("deep frontmatter does not end the process", () => {
  const cwd = repositoryWith({ ".agents/skills/a/SKILL.md": `---\n${NESTINGS.lists(20_000)}\n---\nText.\n` });
  const { status, stdout } = spawnSync(process.execPath, [BUILT_CLI, "lint", "--agent", "codex"], {
    cwd,
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining("unchecked-file")]);
});
