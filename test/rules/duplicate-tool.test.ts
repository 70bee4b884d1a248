import { codexServers, tool } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const saved = (...tools) => ({ files: { "tools.json": { tools } }, paths: ["tools.json"] });
const twins = { tools: [tool("search"), tool("search", "Finds a file")] };
const one = { tools: [tool("search")] };
const two = (entry = {}) => codexServers({ docs: { command: "docs" }, wiki: { command: "wiki", ...entry } });

ruleTable("duplicate-tool", {
  "two tools of one name in a saved list": {
    ...saved(...twins.tools),
    finds: ["tools.json:11 warning"],
    says: [
      '2 tools named "search"',
      "In Codex and Claude Code, only the first is sent.",
      "In OpenClaw, none of them is sent.",
      "In OpenCode, Gemini CLI and Copilot CLI, only the last is sent.",
    ],
  },
  "an exact copy, which is said once": { ...saved(tool("a"), tool("a")), finds: ["tools.json:11 warning"] },
  "names that agents rewrite to one": {
    ...saved(tool("page.get"), tool("page_get", "Gets a page")),
    finds: ["tools.json:11 warning"],
    says: ["In Claude Code, only the first is sent. In OpenCode, only the last is sent."],
  },
  "one definition under two names": {
    ...saved(tool("search"), tool("find")),
    finds: ["tools.json:11 warning"],
    says: ["the same description and schema"],
  },
  "tools that share only their schema": saved(tool("search"), tool("list", "Lists the pages")),
  "tools with no description": saved(tool("start", ""), tool("stop", "")),
  "two tools of one name in a configured server": {
    files: codexServers({ docs: { command: "docs" } }),
    tools: { docs: twins },
    finds: [".codex/config.toml:2 warning"],
    says: ["In Codex, only the first is sent.", "Ask the server's author"],
  },
  "the same in two agents, which is said once": {
    files: {
      ...codexServers({ docs: { command: "docs" } }),
      "opencode.json": { mcp: { docs: { type: "local", command: ["docs"] } } },
    },
    tools: { docs: twins },
    finds: [".codex/config.toml:2 warning"],
    says: ["In Codex, only the first is sent. In OpenCode, only the last is sent."],
  },
  "the same, filtered out": {
    files: codexServers({ docs: { command: "docs", disabled_tools: ["search"] } }),
    tools: { docs: twins },
  },
  "names that this agent keeps apart": {
    files: codexServers({ docs: { command: "docs" } }),
    tools: { docs: { tools: [tool("page.get"), tool("page_get", "Gets a page")] } },
  },
  "two servers with the same tool": {
    files: two(),
    tools: { docs: one, wiki: one },
    finds: [".codex/config.toml:4 warning"],
    says: ['"wiki" repeats 1 tool of "docs" in Codex'],
  },
  "the same, left out of one": { files: two({ disabled_tools: ["search"] }), tools: { docs: one, wiki: one } },
  "two servers whose tools share only a name": {
    files: two(),
    tools: { docs: one, wiki: { tools: [tool("search", "Finds an article")] } },
  },
});
