import { mistakeTable } from "../support/mistakes.ts";

const CONFIG = ".codex/config.toml";
const ROLE = ".codex/agents/auditor.toml";
const role = (line) => ({
  [ROLE]: `name = "auditor"\ndescription = "Checks."\ndeveloper_instructions = "Read."\n${line}\n`,
});

/** The real agent refused to start with each. The fault is on the last line. */
const REFUSED = [
  "web_search = true",
  'personality = "nice"',
  'model_verbosity = "max"',
  'approvals_reviewer = "auto"',
  '[features]\nfoo = "yes"',
  '[plugins]\n"a@b" = true',
  "[agents]\nmax_threads = 0",
  "[agents]\nfoo = 1",
  '[[hooks.SessionStart]]\n[[hooks.SessionStart.hooks]]\ncommand = "true"\ntype = "shell"',
  '[sandbox_workspace_write]\nnetwork_access = "true"',
  '[mcp_servers.a]\nurl = "https://example.com"\nargs = ["a"]',
  '[mcp_servers.a]\ncommand = "true"\nstartup_timeout_sec = "10"',
];

mistakeTable("codex", {
  ...Object.fromEntries(
    REFUSED.map((text) => [
      text,
      { files: { [CONFIG]: `${text}\n` }, finds: [`${CONFIG}:${text.split("\n").length} error invalid-config`] },
    ]),
  ),
  "an unknown key": { files: { [CONFIG]: "[skills]\nfoo = 1\n" }, finds: [] },
  "servers are under another agent's key": {
    files: { [CONFIG]: '[mcpServers.a]\ncommand = "true"\n' },
    finds: [`${CONFIG}:1 warning ignored-setting`],
    says: ["mcp_servers"],
  },
  "servers are in a JSON file": {
    files: { ".codex/mcp.json": { mcpServers: {} } },
    finds: [".codex/mcp.json:1 warning unread-file"],
  },
  "a sound subagent": { files: role('sandbox_mode = "read-only"'), finds: [] },
  "a subagent lists tools": { files: role('tools = ["Read"]'), finds: [`${ROLE}:4 error invalid-frontmatter`] },
  "a subagent has an unknown key": { files: role('color = "red"'), finds: [`${ROLE}:4 warning invalid-frontmatter`] },
  "a subagent has no instructions": {
    files: { [ROLE]: 'name = "auditor"\ndescription = "Checks."\n' },
    finds: [`${ROLE}:1 error invalid-frontmatter`],
  },
});
