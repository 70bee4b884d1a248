import { ruleTable } from "../support/rule-table.ts";

const SQL = "Name every constraint.\n";
const EVEN = { ".codex/config.toml": "", "AGENTS.md": "Run the tests.\n", "CLAUDE.md": "@AGENTS.md\n" };
const UNEVEN = { ...EVEN, ".claude/rules/sql.md": SQL };
const withAgents = (text: string) => ({ files: { ...UNEVEN, "AGENTS.md": text } });
const FOUND = [".claude/rules/sql.md:1 info"];

ruleTable("uneven-agents", {
  "one file for both": { files: EVEN },
  "one agent": { files: UNEVEN, agents: ["claude-code"] },
  "a file for one": { files: UNEVEN, finds: FOUND, says: ["4 tokens reach Claude Code, but not Codex"] },
  "once for two agents that miss it": {
    files: { ...UNEVEN, "opencode.json": {} },
    finds: FOUND,
    says: ["not Codex and OpenCode"],
  },
  "under --strict": { files: UNEVEN, strict: true, finds: [".claude/rules/sql.md:1 error"] },
  "a copy": withAgents(`Run the tests.\n${SQL}`),
  "a link": withAgents("Read [this](.claude/rules/sql.md).\n"),
  "its whole path": withAgents("Read `./.claude/rules/sql.md` first.\n"),
  "the path of a namesake": { ...withAgents("Read `old/.claude/rules/sql.md` first.\n"), finds: FOUND },
  "a file of imports alone": { files: { ...EVEN, "CLAUDE.md": "# Claude\r\n@AGENTS.md\r\n@gone.md\r\n" } },
  "a file that git ignores": { files: { ...EVEN, ".gitignore": "*.local.md\n", "CLAUDE.local.md": SQL } },
  "a file that has a warning already": { files: { ...EVEN, "CLAUDE.md": "# Claude\n" } },
  "an agent's own workspace": { files: { ...EVEN, "openclaw.json": {}, "workspace/SOUL.md": "Be kind.\n" } },
});
