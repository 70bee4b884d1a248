import { ruleTable } from "../support/rule-table.ts";

const manifest = { ".claude-plugin/plugin.json": '{ "name": "kit" }' };
const style = (fields: string) => `---\nname: terse\n${fields}---\nAnswer in one line.\n`;
const forced = style("force-for-plugin: true\n");
const lead = { "agents/lead.md": "---\nname: lead\ndescription: Leads the work\n---\nYou lead.\n" };
const hooks = (event: string, matcher?: string) =>
  JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: "command", command: "./greet.sh" }] }] } });
const server = (alwaysLoad: boolean) => JSON.stringify({ docs: { command: "docs-server", alwaysLoad } });

ruleTable("plugin-side-effect", {
  "a forced style": {
    files: { ...manifest, "output-styles/terse.md": forced },
    finds: ["output-styles/terse.md:3 warning"],
    says: ['"kit:terse"'],
  },
  "a main agent": {
    files: { ...manifest, ...lead, "settings.json": '{ "agent": "lead" }' },
    finds: ["settings.json:1 warning"],
    says: ["replaces the system prompt"],
  },
  "a session hook": {
    files: { ...manifest, "hooks/hooks.json": hooks("SessionStart") },
    finds: ["hooks/hooks.json:1 info"],
  },
  "a server that is always loaded": { files: { ...manifest, ".mcp.json": server(true) }, finds: [".mcp.json:1 info"] },
  "parts that wait to be asked": {
    files: {
      ...manifest,
      ...lead,
      "CLAUDE.md": "Be brief.",
      "output-styles/terse.md": style(""),
      "hooks/hooks.json": hooks("SessionStart", "compact"),
      ".mcp.json": server(false),
    },
  },
  "a main agent that does not exist": {
    files: { ...manifest, "CLAUDE.md": "Be brief.", "settings.json": '{ "agent": "lead" }' },
  },
});
