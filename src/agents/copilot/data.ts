// What both profiles share, and VS Code's own facts. The CLI's are in cli/data.ts.

import type { AgentName } from "../../prompt/prompt.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";

export const COPILOT: AgentName = { id: "copilot", name: "Copilot" };

export const MAIN_FILE = ".github/copilot-instructions.md";
export const INSTRUCTIONS_FOLDER = ".github/instructions";
export const INSTRUCTIONS_ENDING = ".instructions.md";
export const CLAUDE_RULES_FOLDER = ".claude/rules";
export const AGENTS_FOLDER = ".github/agents";
export const OWN_SKILL_FOLDER = ".github/skills";
/** In order of precedence. */
export const SKILL_FOLDERS = [OWN_SKILL_FOLDER, ".agents/skills", ".claude/skills"];
export const HOME_SKILL_FOLDERS = [".copilot/skills", ".agents/skills"];
/** In UTF-16 units. The CLI drops a skill with a longer description, and VS Code cuts it. */
export const MAX_DESCRIPTION = 1024;

// From VS Code's docs and the source of its prompt files, and from GitHub's page on custom agents.
export const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
export const PROMPTS_FOLDER = ".github/prompts";
export const MCP_FILE = ".vscode/mcp.json";
export const MAX_AGENT_CHARS = 30_000;
/** In one request. */
export const MAX_TOOLS = 128;

export const TOOL_HABITS: ToolHabits = {
  recorded: { program: "Copilot CLI", version: "1.0.102" },
  ofTwins: "last",
  replacement: "-",
};
