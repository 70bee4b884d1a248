import { expect, test } from "vitest";
import { Session } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { briefly, ROOT } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

test("what one tree leaves unchecked does not pass to another that shares its files", () => {
  const names = Array.from({ length: 1100 }, (_, index) => `${index}.md`);
  const shared = [["CLAUDE.md", "@index.md\n"], ...names.map((name) => [name, "Text.\n"])].map(([name, text]) => [
    `${ROOT}/${name}`,
    Buffer.from(text),
  ]);
  const uncheckedWith = (imports) => {
    const index = names.slice(0, imports).map((name) => `@${name}\n`);
    const store = new MemoryStore([...shared, [`${ROOT}/index.md`, index.join("")]]);
    const { findings } = new Session({ tree: new FileTree(store, { root: ROOT }) }).analyze();
    return findings.filter(({ rule }) => rule === "unchecked-file").map(({ path }) => path);
  };
  expect([10, 1100, 10].map(uncheckedWith)).toEqual([[], ["CLAUDE.md"], []]);
});

const COMPLEX = "*a*a*a*a*a*a*a*a";
const at = (path, files) => ({ files, finds: [`${path}:1 warning`], says: ["a pattern has over"] });
const only = (path, content) => at(path, { [path]: content });
const openclaw = (rest) => at("openclaw.json", openclawHome({}, {}, rest));
// Only a server whose tools are sent whole has its filter applied.
const filtered = (toolFilter) => ({
  tools: { toolSearch: false },
  mcp: { servers: { wiki: { command: "wiki", toolFilter } } },
});

ruleTable("unchecked-file", {
  "a tool that Claude Code denies": only(".claude/settings.json", { permissions: { deny: [COMPLEX] } }),
  "a permission in OpenCode": only("opencode.json", { permission: { [COMPLEX]: "deny" } }),
  "a skill's permission in OpenCode": only("opencode.json", { permission: { skill: { [COMPLEX]: "deny" } } }),
  "an agent's permission in OpenCode": only("opencode.json", {
    agent: { build: { permission: { [COMPLEX]: "deny" } } },
  }),
  "a tool switch in OpenCode": only("opencode.json", { tools: { [COMPLEX]: false } }),
  "a command's permission in OpenCode, which changes no request": {
    files: { "opencode.json": { permission: { bash: { [COMPLEX]: "deny" } } } },
  },
  "a tool that OpenClaw denies": openclaw({ tools: { deny: [COMPLEX] } }),
  "a tool that OpenClaw allows": openclaw({ tools: { allow: [COMPLEX] } }),
  "a server's tools that OpenClaw includes": openclaw(filtered({ include: [COMPLEX] })),
  "a server's tools that OpenClaw excludes": openclaw(filtered({ exclude: [COMPLEX] })),
  "a line of .geminiignore": at(".geminiignore", { "GEMINI.md": "Be brief.", ".geminiignore": COMPLEX }),
  "a manifest that nests too deeply": {
    files: { "server.json": `{"registryType": ${"[".repeat(200)}${"]".repeat(200)}}` },
    finds: ["server.json:1 warning"],
    says: ["more than 100 levels"],
  },
});

test.each(["ship", "examples"])(
  "a skill named %s with YAML past our limit is said to be unchecked, and no more",
  (name) => {
    const path = `.claude/skills/${name}/SKILL.md`;
    const text = `---\nname: ${name}\ndescription: Ships.\nextra: ${"[".repeat(101)}${"]".repeat(101)}\n---\nShip.\n`;
    for (const agent of ["claude-code", "opencode", "cursor", "copilot"]) {
      const found = briefly({ [path]: text }, { agents: [agent] });
      expect(found).toEqual([`${path}:1 warning unchecked-file`]);
    }
  },
);
