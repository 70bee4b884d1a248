export const skillText = (name: string) => `---\nname: ${name}\ndescription: Handles the job when asked\n---\nDo it.\n`;

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
const servers = (key: string) => json({ [key]: { db: { command: "node", args: ["db.js"] } } });
const RULES = "# Rules\n\nKeep changes small and run the tests.\n";
const SKILL = skillText("mail");

/** For each agent, one clean file of each kind that it reads. */
export const SAMPLES: Record<string, Record<string, string>> = {
  codex: {
    "AGENTS.md": RULES,
    ".codex/config.toml": "project_doc_max_bytes = 40000\n",
    ".codex/agents/mail.toml": 'name = "mail"\ndescription = "Sorts mail"\ndeveloper_instructions = "Do it."\n',
    ".agents/skills/mail/SKILL.md": SKILL,
  },
  openclaw: {
    "openclaw.json": json({ agents: { defaults: { bootstrapMaxChars: 9000 } } }),
    "workspace/AGENTS.md": RULES,
    "workspace/SOUL.md": "Be kind.\n",
    "workspace/skills/mail/SKILL.md": SKILL,
  },
  "claude-code": {
    "CLAUDE.md": RULES,
    ".mcp.json": servers("mcpServers"),
    ".claude/settings.json": json({ model: "sonnet" }),
    ".claude/rules/source.md": "---\npaths: src/**\n---\nName things well.\n",
    ".claude/skills/mail/SKILL.md": SKILL,
    ".claude/agents/mail.md": SKILL,
  },
  opencode: {
    "AGENTS.md": RULES,
    "opencode.json": json({ share: "disabled" }),
    ".opencode/skills/mail/SKILL.md": SKILL,
  },
  "gemini-cli": {
    "GEMINI.md": RULES,
    ".gemini/settings.json": servers("mcpServers"),
    ".gemini/skills/mail/SKILL.md": SKILL,
    ".gemini/agents/mail.md": SKILL,
  },
  droid: {
    "AGENTS.md": RULES,
    ".factory/settings.json": json({ compactionTokenLimit: 200_000 }),
    ".factory/mcp.json": servers("mcpServers"),
    ".factory/skills/mail/SKILL.md": SKILL,
    ".factory/droids/mail.md": SKILL,
  },
  pi: {
    "AGENTS.md": RULES,
    ".pi/settings.json": json({ defaultThinkingLevel: "low" }),
    ".pi/mcp.json": servers("mcpServers"),
    ".pi/skills/mail/SKILL.md": SKILL,
  },
  deepagents: { ".deepagents/AGENTS.md": RULES, ".deepagents/skills/mail/SKILL.md": SKILL },
  hermes: { ".hermes.md": RULES, ".hermes/skills/mail/SKILL.md": SKILL },
  windsurf: {
    "AGENTS.md": RULES,
    ".devin/rules/source.md": "---\ntrigger: glob\nglobs: src/**\n---\nName things well.\n",
    ".devin/skills/mail/SKILL.md": SKILL,
    ".devin/mcp_config.json": servers("mcpServers"),
  },
  antigravity: {
    "AGENTS.md": RULES,
    ".agents/rules/names.md": "---\ntrigger: always_on\n---\nName things well.\n",
    ".agents/skills/mail/SKILL.md": SKILL,
    ".agents/mcp_config.json": servers("mcpServers"),
  },
  "claw-code": { "CLAW.md": RULES, ".claw/settings.json": json({ model: "sonnet" }) },
  cursor: {
    "AGENTS.md": RULES,
    ".cursor/mcp.json": servers("mcpServers"),
    ".cursor/rules/names.mdc": "---\nalwaysApply: true\n---\nName things well.\n",
    ".cursor/skills/mail/SKILL.md": SKILL,
  },
  copilot: {
    ".github/copilot-instructions.md": RULES,
    ".github/instructions/source.instructions.md": "---\napplyTo: src/**\n---\nName things well.\n",
    ".github/skills/mail/SKILL.md": SKILL,
    ".github/agents/mail.agent.md": SKILL,
    ".vscode/mcp.json": servers("servers"),
  },
};
