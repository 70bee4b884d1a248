import { count, list } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import { ALWAYS_ON, FILE_BYTES, MCP_FILES, RULE_FOLDERS, SKILL_FOLDERS } from "./data.ts";

const paths = (names: readonly string[]): string => list(names.map((name) => `\`${name}\``));

export const FACTS: Facts = {
  versions:
    "Windsurf is now called Devin Desktop, and we model its current agent, Devin Local. " +
    `It is known from others' quotations of its documentation (\`${DOCS_VERSION}\`), with no recording, so its losses and mistakes are warnings at most.`,
  reads:
    `${paths(ALWAYS_ON)} at the root, and the \`.md\` rules in ${paths(RULE_FOLDERS)} as each one's \`trigger\` says. A rule without one is always on. ` +
    "The same files in a deeper folder arrive when a file under it is read. " +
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
