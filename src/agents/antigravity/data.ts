// From https://antigravity.google/docs, as others quote it: the pages on rules, skills, subagents and MCP.

const NAMES = ["AGENTS.md", "GEMINI.md"];
/** In any folder of the project. */
export const ALWAYS_ON = [...NAMES, ...NAMES.map((name) => `.agents/${name}`)];
export const PERSONAL = [".gemini", ".gemini/config"].flatMap((folder) => NAMES.map((name) => `${folder}/${name}`));
export const RULE_FOLDERS = [".agents/rules", ".agent/rules"];
export const RULE_INDEX = ".agents/rules.json";
export const SKILL_FOLDERS = [".agents/skills", ".agent/skills"];
export const PERSONAL_SKILL_FOLDERS = [".gemini/config/skills", ".gemini/antigravity-cli/skills"];
export const MCP_FILE = ".agents/mcp_config.json";
export const PERSONAL_MCP_FILE = ".gemini/config/mcp_config.json";

/** Of each file, with the files that it includes. */
export const FILE_BYTES = 24_000;
/** Of all always-on files together. */
export const ALWAYS_ON_TOKENS = 20_000;
