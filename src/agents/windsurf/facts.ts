import { count, list } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import { ALWAYS_ON, FILE_BYTES, MCP_FILES, RULE_FOLDERS, SKILL_FOLDERS } from "./data.ts";

const paths = (names: readonly string[]): string => list(names.map((name) => `\`${name}\``));

export const FACTS: Facts = {
  versions:
    "Windsurf is now called Devin Desktop, and we model its current agent, Devin Local. " +
    `It is known from others' quotations of its documentation (\`${DOCS_VERSION}\`), with no recording, so lost text and mistakes in its files are reported as warnings at most.`,
  reads:
    `It sends ${paths(ALWAYS_ON)} at the root, and the \`.md\` rules in ${paths(RULE_FOLDERS)} according to each rule's \`trigger\`. A rule without a trigger is always sent. ` +
    "The same files in a subfolder are loaded when the agent reads a file there. " +
    `Skills come from ${paths(SKILL_FOLDERS)}, subagents from \`.devin/agents\` and \`.agents/agents\`, and MCP servers from ${paths(MCP_FILES)}.`,
  limits: [
    { what: "One always-on file (from its users' published logs)", value: count(FILE_BYTES, "byte"), basis: "docs" },
  ],
  gaps: [
    "Its own prompt, the order of the files and the text around each are unknown.",
    "The limits of 12,000 and 6,000 characters belong to Cascade, the agent that was removed in version 3.9.19. They are not applied.",
    "Hooks are not checked, and what it imports from Cursor's and Claude Code's folders is not counted.",
    "We assume that identical files are sent once, that MCP tools are sent in full, and that a file which arrives on demand is not cut.",
  ],
};
