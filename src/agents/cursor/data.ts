// From https://cursor.com/docs: the pages on rules, skills, MCP and the CLI.
import type { AgentName } from "../../prompt/prompt.ts";

export const CURSOR: AgentName = { id: "cursor", name: "Cursor" };

export const RULES_FOLDER = ".cursor/rules";
export const OLD_RULES_FILE = ".cursorrules";
export const MCP_FILE = ".cursor/mcp.json";

/** In the project and in the home folder. */
export const SKILL_FOLDERS = [".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"];
/** These also count deeper in the project, for the files beside them. */
export const NESTED_SKILL_FOLDERS = [".cursor/skills", ".agents/skills"];
