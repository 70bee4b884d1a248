import { expect, test } from "vitest";
import { configuredServers } from "../../src/engine/servers.ts";
import { briefly, lint, ROOT, report, sessionOf } from "../support/memory.ts";

const SHIP = "---\nname: ship\ndescription: Ships a release.\n---\nTag it.\n";
const kit = (root) => ({
  [`${root}/.codex-plugin/plugin.json`]: { name: "kit" },
  [`${root}/gemini-extension.json`]: { name: "kit", version: "1.0.0" },
  [`${root}/GEMINI.md`]: "Use pnpm.\n",
  [`${root}/skills/ship/SKILL.md`]: SHIP,
});
const added = (files, agent) => lint(files, { agents: [agent] }).plugins[0].agents[0];

test.each(["codex", "gemini-cli"])("what a plugin adds in %s does not depend on where it lies", (agent) => {
  const { tokens } = added(kit("kit"), agent);
  expect(tokens).toBeGreaterThan(20);
  expect(added(kit("a/much/longer/way/down/to/it"), agent).tokens).toBe(tokens);
});

test.each(["codex", "gemini-cli"])("%s installs a pack of skills", (agent) => {
  const files = { "skills/ship/SKILL.md": SHIP, "skills/group/skip/SKILL.md": SHIP.replaceAll("hip", "kip") };
  expect(added(files, agent).parts).toContainEqual(expect.objectContaining({ kind: "skill", count: 2 }));
});

test("Codex makes a skill of a plain command, but not of one that takes arguments", () => {
  const files = { ...kit("kit"), "kit/commands/go.md": SHIP, "kit/commands/ask.md": `${SHIP}$ARGUMENTS\n` };
  expect(added(files, "codex").parts).toContainEqual(expect.objectContaining({ kind: "skill", count: 2 }));
});

test.each([
  ["codex", "~/.codex/plugins/cache/shop/kit/1.0.0", "kit:ship"],
  ["gemini-cli", "~/.gemini/extensions/kit", "ship"],
])("a user of %s sees which plugin brings a skill, and no fault of its author's", (agent, root, name) => {
  const files = {
    ...kit(root),
    [`${root}/skills/bare/SKILL.md`]: "No frontmatter.\n",
    "~/.codex/config.toml": '[plugins."kit@shop"]\n',
  };
  const options = { agents: [agent], user: true };
  const skill = report(files, options).prompts[0].sources.find((source) => source.name === name);
  expect(JSON.stringify(skill.plugin)).toContain('"kit"');
  expect(briefly(files, options).join("\n")).not.toContain("invalid-frontmatter");
});

test.each(["codex", "gemini-cli"])("a plugin that %s drops does not hold up a snapshot of other servers", (agent) => {
  const files = {
    "~/.codex/config.toml": '[plugins."kit@shop"]\n',
    "~/.codex/plugins/cache/shop/kit/1.0.0/.codex-plugin/plugin.json": "{,}",
    "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit" },
  };
  const { faults } = configuredServers(sessionOf(files, { agents: [agent], user: true }), ROOT);
  expect(new Set(faults.map(({ isUnread }) => isUnread))).toEqual(new Set([false]));
});
