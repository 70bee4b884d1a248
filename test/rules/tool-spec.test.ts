import { codexServers, tool } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const saved = (...tools) => ({ files: { "tools.json": { tools } }, paths: ["tools.json"] });
const finds = ["tools.json:4 warning"];

ruleTable("tool-spec", {
  "a name with a space and a slash": {
    ...saved(tool("a b/c")),
    finds,
    says: [
      'In Codex, Claude Code, OpenCode and Gemini CLI, the model sees it as "a_b_c".',
      'In OpenClaw and Copilot CLI, the model sees it as "a-b-c".',
    ],
  },
  "a name that is too long": { ...saved(tool("a".repeat(129))), finds, says: ["is longer"] },
  "names that the specification allows": saved(tool("admin.tools-list_v2"), tool("a".repeat(128))),
  "no description": {
    ...saved({ name: "search", inputSchema: { type: "object" } }),
    finds,
    says: ["only the name and schema", "In OpenClaw, the server's name and command line"],
  },
  "a blank description": { ...saved(tool("search", " ")), finds },
  "a bundle's list for people to read": {
    files: { "manifest.json": { manifest_version: "0.3", server: {}, tools: [{ name: "Search pages" }] } },
  },
  "someone else's server": {
    files: codexServers({ docs: { command: "docs" } }),
    tools: { docs: { tools: [tool("a b/c", "")] } },
  },
});
