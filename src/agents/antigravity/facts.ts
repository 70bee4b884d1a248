import { count } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import { ALWAYS_ON_TOKENS, FILE_BYTES, MCP_FILE, RULE_INDEX } from "./data.ts";

export const FACTS: Facts = {
  versions: `Known from others' quotations of its documentation (\`${DOCS_VERSION}\`), with no recording, so its losses and mistakes are warnings at most.`,
  reads:
    "`AGENTS.md` and `GEMINI.md`, at the root and in `.agents/`, and the `.md` rules directly in `.agents/rules` as each one's `trigger` says. A rule without a valid one is dropped. " +
    "The same files in a deeper folder arrive when a file under it is read, and a Markdown link with `@` before it puts its file in its place. " +
    `Skills come from \`.agents/skills\`, subagents from \`.agents/agents\`, and MCP servers from \`${MCP_FILE}\`. Rules and skills in the older \`.agent/\` count too.`,
  limits: [
    { what: "One file with what it includes, cut at a line's end", value: count(FILE_BYTES, "byte"), basis: "docs" },
    {
      what: "All always-on files; past that, the largest are only named",
      value: count(ALWAYS_ON_TOKENS, "token"),
      basis: "docs",
    },
  ],
  gaps: [
    "Its own prompt, the order of the files, the text around each and its way of counting tokens are unknown.",
    `Workflows, hooks, plugins, personal rule folders, the rules that \`${RULE_INDEX}\` names and includes within an included file are not counted.`,
    "The limits of 12,000 characters and 100 MCP tools, which earlier versions had, are not applied.",
    "We assume that identical files are sent once, and that MCP tools are sent in full.",
  ],
};
