import { count, list, number } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import {
  DEFAULT_MODEL,
  IMPORT_DEPTH,
  NAMES_BUDGET,
  READ_BYTES,
  RECORDED_VERSION,
  SKILL_BUDGET,
  sizesOf,
} from "./cli/data.ts";
import {
  AGENTS_FOLDER,
  CLAUDE_RULES_FOLDER,
  INSTRUCTIONS_FOLDER,
  MAIN_FILE,
  MAX_AGENT_CHARS,
  MAX_DESCRIPTION,
  MAX_TOOLS,
  MCP_FILE,
  SKILL_FOLDERS,
} from "./data.ts";

const paths = (names: readonly string[]): string => list(names.map((name) => `\`${name}\``));
const { tools, prose } = sizesOf(DEFAULT_MODEL);

export const FACTS: Facts = {
  versions:
    `It has two profiles. The first, \`CLI\`, is Copilot CLI ${RECORDED_VERSION}, recorded. ` +
    `\`VS Code\` is known from its documentation and parts of its source (\`${DOCS_VERSION}\`), so mistakes in its files are reported as warnings at most.`,
  reads:
    `The CLI sends ${paths([MAIN_FILE, "AGENTS.md", "CLAUDE.md", "GEMINI.md"])} from each folder between the git root and the start folder, ` +
    "with their `@` imports, and those in a subfolder once it reads a file there. " +
    `A file in ${paths([INSTRUCTIONS_FOLDER, CLAUDE_RULES_FOLDER])} is always sent, unless \`applyTo\` or \`paths\` narrows it. ` +
    `Skills come from ${paths(SKILL_FOLDERS)}, subagents from ${paths([AGENTS_FOLDER, ".claude/agents"])}, and MCP servers from \`.mcp.json\` or \`.github/mcp.json\`. ` +
    "Installed plugins add skills, commands, subagents and servers. " +
    `VS Code reads the root only. It adds ${paths([".claude/CLAUDE.md", "CLAUDE.local.md", MCP_FILE])}, leaves out \`GEMINI.md\`, ` +
    "and sends only the name of a file whose `applyTo` is missing or is a list. `.vscode/settings.json` can change what it reads.",
  limits: [
    {
      what: `The CLI's own prompt and tools, on \`${DEFAULT_MODEL}\``,
      value: count(tools + prose, "token"),
      basis: "recorded",
    },
    { what: "Instruction files", value: `no cap; imports go ${IMPORT_DEPTH} deep`, basis: "recorded" },
    {
      what: "The CLI's skill listing",
      value: `${count(SKILL_BUDGET, "character")}, then ${number(NAMES_BUDGET)} of names alone`,
      basis: "recorded",
    },
    {
      what: "A skill's description",
      value: `${count(MAX_DESCRIPTION, "character")}; the CLI drops a skill with a longer one`,
      basis: "recorded",
    },
    { what: "One read in the CLI", value: `${count(READ_BYTES, "byte")}; a larger file is refused`, basis: "recorded" },
    {
      what: "A skill's description in VS Code",
      value: `cut at ${count(MAX_DESCRIPTION, "character")}`,
      basis: "source",
    },
    { what: "A custom agent's prompt", value: count(MAX_AGENT_CHARS, "character"), basis: "docs" },
    { what: "One request from VS Code", value: count(MAX_TOOLS, "tool"), basis: "docs" },
  ],
  gaps: [
    "The CLI was recorded offline and headless, so its web tools and GitHub's MCP server are not counted. Signed in, GitHub may choose another default model.",
    "Every MCP tool counts in full, even where the CLI marks it as deferred. The output of hooks is not counted, and hook files are not checked.",
    "Where a plugin's manifest lists skills, commands or agents under `extensions`, with paths from its marketplace's folder, we assume that publishing copies them in.",
    "VS Code's own prompt, its order of files, its user profile and its budget for skills are not modelled. Identical root files, and skills with the same name, count once there.",
    "The cloud agent and code review read other sets of files, and are not modelled.",
  ],
};
