import { describe, expect, test } from "vitest";
import { briefly, lint, report, sessionOf } from "../support/memory.ts";

const AGENTS = { agents: ["claude-code"] };
const MANIFEST = "kit/.claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const skill = (name: string) => `---\nname: ${name}\ndescription: Use it to ${name} a release.\n---\nDo ${name}.\n`;
const plugin = (keys = {}, files = {}) => ({
  [MANIFEST]: JSON.stringify({ name: "kit", ...keys }),
  "kit/skills/ship/SKILL.md": skill("ship"),
  ...files,
});
const market = (entry = {}, keys = {}) => ({
  [MARKETPLACE]: JSON.stringify({
    name: "shop",
    owner: { name: "team" },
    plugins: [{ name: "kit", source: "./kit", ...entry }],
    ...keys,
  }),
});
const hooksFile = (content: object) => ({ "kit/hooks/hooks.json": JSON.stringify(content) });
const run = { type: "command", command: "true" };
const LOST = [`${MANIFEST}:1 error invalid-config`];
const LOST_BY_ENTRY = [`${MARKETPLACE}:1 error invalid-config`];

describe("a plugin's author", () => {
  test.each<[string, object, string[]]>([
    ["a sound plugin", { ...plugin(), ...market() }, []],
    ["a BOM and CRLF", plugin({}, { [MANIFEST]: '\uFEFF{\r\n"name": "kit"\r\n}\r\n' }), []],
    ["odd keys that only describe it", plugin({ author: "me", keywords: "a", colour: 1 }), []],
    ["a trailing comma", plugin({}, { [MANIFEST]: '{"name":"kit",}' }), LOST],
    ["an empty manifest", plugin({}, { [MANIFEST]: "" }), LOST],
    ["no name", plugin({ name: undefined }), LOST],
    ["a space in the name", plugin({ name: "my kit" }), LOST],
    ["a number as the version", plugin({ version: 1 }), LOST],
    ["paths without ./", plugin({ skills: ["a", "b"] }), LOST],
    ["a folder under agents", { ...plugin({ agents: "./agents" }), ...market() }, LOST],
    ["a dependency that the marketplace lacks", { ...plugin({ dependencies: ["base"] }), ...market() }, LOST],
    ["a dependency from elsewhere", { ...plugin({ dependencies: ["base@other"] }), ...market() }, []],
    [
      "strict: false beside a manifest",
      { ...plugin(), ...market({ strict: false, skills: "./skills" }) },
      LOST_BY_ENTRY,
    ],
    ["a source that is gone", market(), LOST_BY_ENTRY],
    ["a source without ./", { ...plugin(), ...market({ source: "kit" }) }, LOST_BY_ENTRY],
    ["a marketplace with no owner", { ...plugin(), ...market({}, { owner: undefined }) }, LOST_BY_ENTRY],
    ["a marketplace that is no JSON", { [MARKETPLACE]: "{," }, LOST_BY_ENTRY],
    ["a path that is gone", plugin({ skills: "./gone" }), [`${MANIFEST}:1 warning ignored-setting`]],
    [
      "a guard in the wrong form",
      plugin({}, hooksFile({ hooks: { PreToolUse: [run] } })),
      ["kit/hooks/hooks.json:1 error invalid-config"],
    ],
    [
      "hooks with no key around them",
      plugin({}, hooksFile({ Stop: [{ hooks: [run] }] })),
      ["kit/hooks/hooks.json:1 warning ignored-setting"],
    ],
    ["a flat skill", plugin({}, { "kit/skills/tag.md": skill("tag") }), ["kit/skills/tag.md:1 warning unread-file"]],
    [
      "a nested skill",
      plugin({}, { "kit/skills/git/tag/SKILL.md": skill("tag") }),
      ["kit/skills/git/tag/SKILL.md:1 warning unread-file"],
    ],
    [
      "nested skills of which the manifest picks one",
      plugin(
        { skills: "./skills/git/a" },
        { "kit/skills/git/a/SKILL.md": skill("a"), "kit/skills/git/b/SKILL.md": skill("b") },
      ),
      [],
    ],
    [
      "a command beside the manifest",
      plugin({}, { "kit/.claude-plugin/commands/tag.md": skill("tag") }),
      ["kit/.claude-plugin/commands/tag.md:1 warning unread-file"],
    ],
    [
      "a folder that a key replaces",
      plugin({ commands: [] }, { "kit/commands/tag.md": skill("tag") }),
      ["kit/commands/tag.md:1 warning unread-file"],
    ],
    ["rules", plugin({}, { "kit/rules/style.md": "Use tabs.\n" }), ["kit/rules/style.md:1 warning unread-file"]],
    [
      "the repository's own CLAUDE.md",
      { ".claude-plugin/plugin.json": { name: "kit" }, "CLAUDE.md": "Use tabs.\n" },
      [],
    ],
    [
      "a skill with no description",
      plugin({}, { "kit/skills/ship/SKILL.md": "Ship it.\n" }),
      ["kit/skills/ship/SKILL.md:1 error invalid-frontmatter"],
    ],
    [
      "a subagent with no description",
      plugin({}, { "kit/agents/lead.md": "You lead.\n" }),
      ["kit/agents/lead.md:1 warning invalid-frontmatter"],
    ],
  ])("%s", (_, files, findings) => expect(briefly(files)).toEqual(findings));

  test("sees one plugin where a marketplace and a manifest both name it", () => {
    expect(lint({ ...plugin(), ...market() }).plugins.map(({ name, path }) => [name, path])).toEqual([["kit", "kit"]]);
  });

  test("is told why a CLAUDE.md in the plugin does not reach its users", () => {
    const { installs } = sessionOf(plugin({}, { "kit/CLAUDE.md": "Use tabs.\n" }), AGENTS).analyze();
    expect(installs[0].prompt.passedOver).toMatchObject([{ path: "/repo/kit/CLAUDE.md", reason: "wrong-place" }]);
  });

  test("sees what a pack of skills adds", () => {
    const [pack] = lint({ "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") }, AGENTS).plugins;
    expect(pack.agents[0].parts).toMatchObject([{ kind: "skill", count: 2 }]);
  });
});

describe("a plugin's user", () => {
  const options = { ...AGENTS, user: true };
  const installed = (settings = {}, keys = {}) => ({
    "~/.claude/skills/kit/.claude-plugin/plugin.json": { name: "kit", ...keys },
    "~/.claude/skills/kit/skills/ship/SKILL.md": skill("ship"),
    "~/.claude/skills/kit/skills/bare/SKILL.md": "No description.\n",
    "~/.claude/skills/kit/agents/lead.md": skill("lead"),
    "~/.claude/skills/kit/output-styles/terse.md": "Answer in one line.\n",
    "~/.claude/skills/kit/.mcp.json": { docs: { command: "docs-server" } },
    ".claude/settings.json": JSON.stringify(settings),
  });
  const faults = (files: object) => briefly(files, options).filter((line) => !line.includes(" info "));

  test("hears nothing of what only the author can mend", () => expect(faults(installed())).toEqual([]));

  test("hears of a plugin that is lost", () => {
    expect(faults(installed({}, { version: 1 }))).toEqual([
      "~/.claude/skills/kit/.claude-plugin/plugin.json:3 error invalid-config",
    ]);
  });

  test.each([
    { enabledPlugins: { kit: true } },
    { skillOverrides: { "kit:ship": "off" } },
    { permissions: { deny: ["Agent(lead)"] } },
    { permissions: { deny: ["mcp__docs"] } },
    { outputStyle: "terse" },
  ])("%j has no effect", (settings) => {
    expect(faults(installed(settings))).toEqual([".claude/settings.json:1 warning ignored-setting"]);
  });

  test("is told which plugins were not found", () => {
    const files = { ".claude/settings.json": { enabledPlugins: { "kit@shop": true, "off@shop": false } } };
    expect(report(files, AGENTS).prompts[0].notCounted).toContain("1 plugin (kit@shop)");
  });
});
