import { count, list } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import {
  AGENTS_FOLDER,
  CLAUDE_FILES,
  CLAUDE_RULES_FOLDER,
  INSTRUCTIONS_FOLDER,
  MAIN_FILE,
  MAX_AGENT_CHARS,
  MAX_TOOLS,
  MCP_FILE,
  SKILL_FOLDERS,
} from "./data.ts";

const paths = (names: readonly string[]): string => list(names.map((name) => `\`${name}\``));

export const FACTS: Facts = {
  versions: `Chat in VS Code, known from its documentation alone (\`${DOCS_VERSION}\`), with no recording, so its mistakes are warnings at most.`,
  reads:
    `${paths([MAIN_FILE, "AGENTS.md", ...CLAUDE_FILES])} in every chat. ` +
    `Then the files in \`${INSTRUCTIONS_FOLDER}\` by \`applyTo\`, and those in \`${CLAUDE_RULES_FOLDER}\` by \`paths\`; \`.vscode/settings.json\` can change both lists. ` +
    `Skills come from ${paths(SKILL_FOLDERS)}, subagents from \`${AGENTS_FOLDER}\`, and MCP servers from ${paths([MCP_FILE, ".mcp.json"])}.`,
  limits: [
    { what: "Instruction files and the skill listing", value: "no cap stated", basis: "docs" },
    { what: "A custom agent's prompt", value: count(MAX_AGENT_CHARS, "character"), basis: "docs" },
    { what: "One request", value: count(MAX_TOOLS, "tool"), basis: "docs" },
  ],
  gaps: [
    "The CLI, the cloud agent and code review read other sets of files, and are not modelled.",
    "Its own prompt, the text around each file, the order of files and its cache layout are unknown.",
    "VS Code's user profile, files behind Markdown links and a server's `envFile` are not read.",
    "Identical root files, and skills of one name, count once. Every MCP tool counts in full.",
  ],
};
