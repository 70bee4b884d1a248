// Only the code that these repositories run is saved as bytecode, so together they have what real ones often have.
import { prose } from "./bench/prose.ts";
import { type Shape, SMALL } from "./bench/repositories.ts";

const skill = (name: string, fields: string, body = "Follow the steps.\n"): Record<string, string> => ({
  [`.agents/skills/${name}/SKILL.md`]: `---\nname: ${name}\n${fields}\n---\n${body}`,
});

/** Several agents and a cut, which brings the plan of moves and the trials of remedies. */
const MANY_AGENTS = {
  "agent-budget.config.json": '{ "ignore": ["legacy/**"] }',
  ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\nBe brief.\n",
  "GEMINI.md": "@AGENTS.md\n",
  ".codex/config.toml": '# Limits\nproject_doc_max_bytes = 6000\nmodel_reasoning_effort = "xhigh"\n',
  "api/AGENTS.md": `${prose(4000, 1)}\nLast updated: 2026-12-01. See [the rules](../AGENTS.md#part-1).\n`,
  "api/jobs/AGENTS.md": "# Jobs\n\nGenerated: 2026-12-01 09:30\n",
  "bot/openclaw.json": JSON.stringify({
    agents: {
      defaults: {
        workspace: "./home",
        model: "anthropic/claude-sonnet-4-6",
        thinkingDefault: "adaptive",
        heartbeat: { every: "30m" },
      },
    },
  }),
  "bot/home/AGENTS.md": "## Session Startup\n\nRead SOUL.md.\n",
  "bot/home/SOUL.md": "Be kind.\n",
  ...skill("odd", "description: Closes issue #1"),
};

/** Much of what Claude Code reads. */
const CLAUDE_CODE = {
  ".claude/settings.json": JSON.stringify({
    permissions: { allow: ["Bash(git status*)"], deny: ["Read(**/.env*)"] },
    hooks: {
      SessionStart: [{ matcher: "", hooks: [{ type: "command", command: "bash .claude/start.sh", timeout: 10 }] }],
    },
  }),
  ".claude/start.sh": "git log --oneline -5\n",
  ".claude/agents/reviewer.md":
    '---\nname: reviewer\ndescription: "Says \\"no\\"."\ntools: Read, Grep\nskills: [long, odd]\n---\nReview.\n',
  ".claude/commands/ship.md": "---\ndescription: Ships it\n---\nShip.\n",
  ".claude/rules/sql.md": '---\npaths:\n  - "**/*.sql"\n---\n- Name `every` constraint, as in @docs/sql.md\n',
  ".mcp.json": '{ "mcpServers": { "docs": { "command": "npx", "args": ["docs-server"] } } }',
  "CLAUDE.md": "@AGENTS.md\n\n> Run `git log` first — API key: see [the guide](docs/gone.md).\n",
  "dist/main.js": "",
  "web/AGENTS.md": prose(2000, 2),
  ...skill("long", "# A comment\ndescription: |\n  Long.\nmetadata:\n  tags: [a, b]", prose(60_000, 3)),
};

export const TYPICAL_REPOSITORIES: readonly { shape: Shape; files: Record<string, string> }[] = [
  { shape: SMALL, files: MANY_AGENTS },
  { shape: SMALL, files: CLAUDE_CODE },
  // Too large for trials.
  { shape: { ...SMALL, packages: 16 }, files: { "AGENTS.md": prose(34_000, 0) } },
];
