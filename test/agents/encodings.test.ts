import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { briefly, lint } from "../support/memory.ts";

const LATIN_1 = Buffer.from("# Rules\n\nOrder a café.\n", "latin1");
/** "# Rules", then two lines of Chinese. */
const GBK = Buffer.concat([Buffer.from("# Rules\n\n"), Buffer.from("c7ebd4cbd0d0b2e2cad40ab1a3b3d6bcf2b6cc0a", "hex")]);

const altered = (files, agent) => briefly(files, { agents: [agent] }).filter((line) => line.endsWith("altered-text"));

test.each([
  ["codex", "AGENTS.md"],
  ["openclaw", "SOUL.md"],
  ["claude-code", "CLAUDE.md"],
  ["opencode", "AGENTS.md"],
  ["gemini-cli", "GEMINI.md"],
  ["deepagents", "AGENTS.md"],
  ["cursor", "AGENTS.md"],
  ["copilot", "AGENTS.md"],
])("%s garbles a %s in GBK or Latin-1", (agent, path) => {
  for (const bytes of [GBK, LATIN_1]) {
    expect(altered({ [path]: bytes }, agent)).toEqual([`${path}:3 warning altered-text`]);
  }
  expect(altered({ [path]: "Order a café. 请运行测试 \uFFFD\n" }, agent)).toEqual([]);
});

test("agents and start folders share one finding, which counts the lines", () => {
  const { findings } = lint({ "AGENTS.md": GBK, "pkg/AGENTS.md": "Be brief.\n" }, { agents: ["codex", "opencode"] });
  expect(findings.filter(({ rule }) => rule === "altered-text")).toMatchObject([
    { agents: ["codex", "opencode"], message: expect.stringContaining("on 2 lines") },
  ]);
});

test("an agent that refuses the file has that finding alone", () => {
  expect(briefly({ "CLAW.md": LATIN_1 })).toEqual(["CLAW.md:3 error invalid-config"]);
});

test("bytes in a comment that is never sent do no harm", () => {
  expect(altered({ "CLAUDE.md": Buffer.from("Be brief.\n\n<!-- André -->\n", "latin1") }, "claude-code")).toEqual([]);
});

test("a skill's body counts, since it arrives when the skill is used", () => {
  const path = ".claude/skills/a/SKILL.md";
  const skill = Buffer.concat([Buffer.from("---\nname: a\ndescription: Orders.\n---\n"), LATIN_1]);
  expect(altered({ [path]: skill }, "claude-code")).toEqual([`${path}:7 warning altered-text`]);
});

test("a credential on a garbled line is still found", () => {
  const files = {
    "AGENTS.md": Buffer.from(
      `Clé: ghp_${createHash("sha256").digest("base64url").replace(/[-_]/g, "").slice(0, 36)}\n`,
      "latin1",
    ),
  };
  expect(briefly(files)).toContain("AGENTS.md:1 error secret-in-prompt");
});
