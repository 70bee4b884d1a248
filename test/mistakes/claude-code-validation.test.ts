import { expect, test } from "vitest";
import { cli, folderWith } from "../support/cli.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const SETTINGS = ".claude/settings.json";
const VOID = [`${SETTINGS}:1 error invalid-config`];
const IGNORED = [`${SETTINGS}:1 warning ignored-setting`];
const RUN = { type: "command", command: "true" };

const settings = (value) => ({ "CLAUDE.md": lines(2), [SETTINGS]: JSON.stringify(value) });
const on = (event, entry) => settings({ hooks: { [event]: [{ hooks: [RUN], ...entry }] } });
const server = (entry) => ({ ".mcp.json": JSON.stringify({ mcpServers: { db: { command: "db", ...entry } } }) });
const AGENT = ".claude/agents/review.md";
const SKILL = ".claude/skills/mail/SKILL.md";
const subagent = (yaml, name = "review") => ({
  [AGENT]: `---\nname: ${name}\ndescription: Reads a change.\n${yaml}\n---\nBe kind.\n`,
});
const skill = (yaml, path = SKILL) => ({ [path]: `---\ndescription: Sends mail.\n${yaml}\n---\nBe kind.\n` });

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
  "a subagent's name with a colon": {
    files: subagent("", "team:review"),
    finds: [`${AGENT}:2 error invalid-frontmatter`],
  },
  "a subagent with a malformed PreToolUse hook": {
    files: subagent("hooks:\n  PreToolUse:\n    - command: x"),
    finds: [`${AGENT}:6 error invalid-frontmatter`],
  },
  "the same under Stop": {
    files: subagent("hooks:\n  Stop:\n    - command: x"),
    finds: [`${AGENT}:6 warning ignored-setting`],
  },
  "a subagent's tools under a skill's key": {
    files: subagent("allowed-tools: Read"),
    finds: [`${AGENT}:4 warning ignored-setting`],
  },
  "a subagent's tools as OpenCode writes them": {
    files: subagent("tools:\n  write: false"),
    finds: [`${AGENT}:4 warning ignored-setting`],
  },
  "a subagent's keys that harm nothing": { files: subagent("color: teal\nversion: 2\ntools:\nhooks:"), finds: [] },
  "a skill's switch with underscores": {
    files: skill("disable_model_invocation: true"),
    finds: [`${SKILL}:3 warning ignored-setting`],
  },
  "a skill in the reserved folder": {
    files: skill("", ".claude/skills/synced/SKILL.md"),
    finds: [".claude/skills/synced/SKILL.md:1 warning unread-file"],
  },
  "commands in OpenCode's folder name": {
    files: skill("", ".claude/command/mail.md"),
    finds: [".claude/command/mail.md:1 warning unread-file"],
  },
  "servers inside .claude": {
    files: { ".claude/mcp.json": '{"mcpServers":{}}' },
    finds: [".claude/mcp.json:1 warning unread-file"],
  },
  "hooks in a file of their own": {
    files: { ".claude/hooks.json": '{"hooks":{}}' },
    finds: [".claude/hooks.json:1 warning unread-file"],
  },
});

test("a worktree inside its main checkout gets the shared instructions once, also as the --root", async () => {
  const worktree = ".claude/worktrees/topic";
  const folder = folderWith({
    "CLAUDE.md": lines(20),
    ".git/worktrees/topic/commondir": "../..\n",
    [`${worktree}/.git`]: "gitdir: ../../../.git/worktrees/topic\n",
    [`${worktree}/CLAUDE.md`]: lines(20),
  });
  const { stdout } = await cli(`${folder}/${worktree}`, ["report", "--user", "--root", ".", "--format", "json"]);
  const paths = JSON.parse(stdout).prompts[0].sources.map(({ path = "" }) => path);
  expect(paths.filter((path) => path.endsWith("CLAUDE.md") && !path.startsWith("~"))).toEqual(["CLAUDE.md"]);
});
