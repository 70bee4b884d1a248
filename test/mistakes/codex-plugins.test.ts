import { mistakeTable } from "../support/mistakes.ts";

const MANIFEST = "kit/.codex-plugin/plugin.json";
const SHIP = "---\nname: ship\ndescription: Ships a release.\n---\nTag it.\n";
const kit = (manifest = {}, files = {}) => ({
  [MANIFEST]: { name: "kit", ...manifest },
  "kit/skills/ship/SKILL.md": SHIP,
  ...files,
});

mistakeTable("codex", {
  "a sound plugin": { files: kit({ skills: "./skills/" }), finds: [] },
  "the default folder is named without ./": { files: kit({ skills: "skills" }), finds: [] },
  "the manifest has a trailing comma": {
    files: kit({}, { [MANIFEST]: '{"name":"kit",}' }),
    finds: [`${MANIFEST}:1 error invalid-config`],
    says: ["drop the whole plugin"],
  },
  "the version is a number": { files: kit({ version: 1 }), finds: [`${MANIFEST}:3 error invalid-config`] },
  "another agent's manifest has a number as its version": {
    files: { "kit/.claude-plugin/plugin.json": { name: "kit", version: 1 } },
    finds: [],
  },
  "a listed plugin has no manifest": {
    files: {
      ".agents/plugins/marketplace.json": JSON.stringify({ plugins: [{ name: "kit", source: "./kit" }] }),
      "kit/skills/ship/SKILL.md": SHIP,
    },
    finds: [".agents/plugins/marketplace.json:1 warning invalid-config"],
  },
  "a path lacks ./": {
    files: kit({ skills: "more" }),
    finds: [`${MANIFEST}:3 warning ignored-setting`],
    says: ['"./more"'],
  },
  "the skills key replaces the default folder": {
    files: kit({ skills: "./more" }, { "kit/more/test/SKILL.md": SHIP.replaceAll("hip", "kip") }),
    finds: ["kit/skills/ship/SKILL.md:1 warning unread-file"],
  },
  "a skill is a flat file": {
    files: kit({}, { "kit/skills/test.md": SHIP.replaceAll("hip", "kip") }),
    finds: ["kit/skills/test.md:1 warning unread-file"],
  },
  "a server needs Claude Code's variable": {
    files: kit({}, { "kit/.mcp.json": JSON.stringify({ wiki: { command: "${CLAUDE_PLUGIN_ROOT}/serve" } }) }),
    finds: ["kit/.mcp.json:1 warning ignored-setting"],
  },
  "a plugin is switched on without its marketplace": {
    files: { ".codex/config.toml": "[plugins.kit]\nenabled = true\n" },
    finds: [".codex/config.toml:1 warning ignored-setting"],
  },
});
