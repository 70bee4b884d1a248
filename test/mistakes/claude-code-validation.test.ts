import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const SETTINGS = ".claude/settings.json";
const VOID = [`${SETTINGS}:1 error invalid-config`];
const IGNORED = [`${SETTINGS}:1 warning ignored-setting`];
const RUN = { type: "command", command: "true" };

const settings = (value) => ({ "CLAUDE.md": lines(2), [SETTINGS]: JSON.stringify(value) });
const on = (event, entry) => settings({ hooks: { [event]: [{ hooks: [RUN], ...entry }] } });
const server = (entry) => ({ ".mcp.json": JSON.stringify({ mcpServers: { db: { command: "db", ...entry } } }) });

mistakeTable("claude-code", {
  "a PreToolUse matcher that is a table": {
    files: on("PreToolUse", { matcher: { tool: "Bash" } }),
    finds: VOID,
    says: ["hooks.PreToolUse[0].matcher", "whole file"],
  },
  "the same under PostToolUse": { files: on("PostToolUse", { matcher: { tool: "Bash" } }), finds: IGNORED },
  "a PermissionRequest hook with no type": {
    files: on("PermissionRequest", { hooks: [{ command: "x" }] }),
    finds: VOID,
  },
  "a hook's timeout in quotes": { files: on("Stop", { hooks: [{ ...RUN, timeout: "5" }] }), finds: IGNORED },
  "an event in another agent's spelling": { files: on("preToolUse"), finds: IGNORED, says: ["Name it PreToolUse."] },
  "a list in place of the events": { files: settings({ hooks: [{ event: "Stop", ...RUN }] }), finds: VOID },
  "PreToolUse outside hooks": { files: settings({ PreToolUse: [{ hooks: [RUN] }] }), finds: VOID },
  "Stop outside hooks": { files: settings({ Stop: [{ hooks: [RUN] }] }), finds: IGNORED },
  "a comment and empty events among the hooks": {
    files: settings({ hooks: { _comment: "Ours", PreToolUse: null, Later: [] } }),
    finds: [],
  },
  "a status line that is only text": { files: settings({ statusLine: "./status.sh" }), finds: VOID },
  "plugins as a list": { files: settings({ enabledPlugins: ["a@b"] }), finds: VOID },
  "an unknown permission mode": { files: settings({ permissions: { defaultMode: "ask" } }), finds: VOID },
  "values that it forgives": {
    files: settings({
      disableWorkflows: null,
      env: { A: 1 },
      theme: 4,
      permissions: { defaultMode: "manual" },
      ours: 1,
    }),
    finds: [],
  },
  "a flag's name as a setting": {
    files: settings({ allowedTools: ["Read"] }),
    finds: IGNORED,
    says: ["permissions.allow"],
  },
  "a setting with underscores": { files: settings({ output_style: "Concise" }), finds: IGNORED, says: ["outputStyle"] },
  "a variable outside env": { files: settings({ MAX_MCP_OUTPUT_TOKENS: "9" }), finds: IGNORED, says: ["env.MAX_MCP"] },
  "a server's timeout in quotes": {
    files: server({ timeout: "5" }),
    finds: [".mcp.json:1 error invalid-mcp-manifest"],
  },
  "a server's variables under OpenCode's key": {
    files: server({ environment: { A: "b" } }),
    finds: [".mcp.json:1 warning ignored-setting"],
  },
});
