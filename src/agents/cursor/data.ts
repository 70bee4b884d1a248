// From the loader in @cursor/sdk, and from https://cursor.com/docs: the pages on rules, skills and MCP.
import type { AgentName } from "../../prompt/prompt.ts";

export const CURSOR: AgentName = { id: "cursor", name: "Cursor" };
export const SDK_VERSION = "1.5.3";
export const UNCONFIRMED = `We read this limit in @cursor/sdk ${SDK_VERSION}, and have no recording of it.`;

export const RULES_FOLDER = ".cursor/rules";
export const OLD_RULES_FILE = ".cursorrules";
export const MCP_FILE = ".cursor/mcp.json";
/** Of two with the same text, the first stays. */
export const MARKDOWN_FILES = ["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"];
/** For each of those. */
export const MAX_FILE_BYTES = 102_400;
export const CUT_NOTICE_TOKENS = 22;
/** In UTF-16 units, for a rule or a skill. */
export const MAX_DESCRIPTION = 1536;
/** The search for nested files does not enter these. */
export const UNSEARCHED = [
  ...["node_modules", "dist", "build", "out", "target", "venv", "__pycache__", "logs", "tmp", "temp"],
  ...[".turbo", ".next", ".cache", ".pnpm", ".yarn", ".vscode", ".idea"],
];

/** In the project, at any depth, and in the home folder. */
export const SKILL_FOLDERS = [".cursor/skills", ".claude/skills", ".codex/skills", ".grok/skills", ".agents/skills"];
export const SKILL_DEPTH = 10;
export const UNSEARCHED_FOR_SKILLS = ["node_modules", "__pycache__", "dist", "build"];
/** Ignored under .codex. */
export const CODEX_SKILLS = ["imagegen", "openai-docs", "plugin-creator", "skill-creator", "skill-installer"];

export const AGENT_FOLDERS = [".cursor/agents", ".claude/agents", ".grok/agents"];
