import { count } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import { ALWAYS_ON_TOKENS, FILE_BYTES, MCP_FILE, RULE_INDEX } from "./data.ts";

export const FACTS: Facts = {
  versions: `Known from others' quotations of its documentation (\`${DOCS_VERSION}\`), with no recording, so lost text and mistakes in its files are reported as warnings at most.`,
  reads:
    "It sends `AGENTS.md` and `GEMINI.md`, at the root and in `.agents/`, and the `.md` rules directly in `.agents/rules` according to each rule's `trigger`. A rule without a valid trigger is dropped. " +
    "The same files in a subfolder are loaded when the agent reads a file there. A Markdown link with `@` before it is replaced by the linked file. " +
    `Skills come from \`.agents/skills\`, subagents from \`.agents/agents\`, and MCP servers from \`${MCP_FILE}\`. Rules and skills in the older \`.agent/\` count too.`,
  limits: [
    { what: "One file with what it includes, cut at a line's end", value: count(FILE_BYTES, "byte"), basis: "docs" },
    {
      what: "All always-on files; over this limit, the largest are sent by name only",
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
