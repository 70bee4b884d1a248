// From the docs of VS Code (agent customization, MCP configuration) and of GitHub (custom agents, agent skills).
import type { AgentName } from "../../prompt/prompt.ts";

export const COPILOT: AgentName = { id: "copilot", name: "Copilot" };

export const MAIN_FILE = ".github/copilot-instructions.md";
export const INSTRUCTIONS_FOLDER = ".github/instructions";
export const INSTRUCTIONS_ENDING = ".instructions.md";
export const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
export const CLAUDE_RULES_FOLDER = ".claude/rules";
export const AGENTS_FOLDER = ".github/agents";
export const PROMPTS_FOLDER = ".github/prompts";
export const MCP_FILE = ".vscode/mcp.json";

export const OWN_SKILL_FOLDER = ".github/skills";
export const SKILL_FOLDERS = [OWN_SKILL_FOLDER, ".claude/skills", ".agents/skills"];
export const HOME_SKILL_FOLDERS = [".copilot/skills", ".agents/skills"];

export const MAX_AGENT_CHARS = 30_000;
/** In one request from VS Code. */
export const MAX_TOOLS = 128;
