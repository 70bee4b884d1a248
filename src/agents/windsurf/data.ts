// From https://docs.devin.ai, as others quote it: the pages on rules, skills, subagents and MCP.
// It describes Devin Local, the agent that replaced Cascade.

export const ALWAYS_ON = ["AGENTS.md", "AGENTS.local.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"];
export const PERSONAL = [".config/devin/AGENTS.md", ".claude/CLAUDE.md"];
export const RULE_FOLDERS = [".devin/rules", ".windsurf/rules"];
export const SKILL_FOLDERS = [".devin/skills", ".windsurf/skills", ".agents/skills"];
export const PERSONAL_SKILL_FOLDERS = [".config/devin/skills", ".codeium/windsurf/skills", ".agents/skills"];
export const MCP_FILES = [".devin/mcp_config.json", ".devin/mcp_config.local.json"] as const;

/** Of each always-on file. Not in the docs: several users' published logs of Devin CLI 3000 show it. */
export const FILE_BYTES = 16_384;
