import { count, number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { ASSUMED_MODEL, BASE_PROMPTS, READ, RECORDED_VERSION, TOOL_OUTPUT, TOOLSETS } from "./data.ts";

const range = (sizes: number[]): string =>
  `${number(Math.min(...sizes))} to ${count(Math.max(...sizes), "token")}, by model`;

export const FACTS: Facts = {
  versions: `Version ${RECORDED_VERSION}, from recorded requests and its source.`,
  reads:
    "It first sends `~/.config/opencode/AGENTS.md`, or else `~/.claude/CLAUDE.md`. Then every `AGENTS.md` from the working " +
    "directory up to the git root; without one, every `CLAUDE.md`, or else `CONTEXT.md`. Then the files and URLs " +
    "under `instructions` in `opencode.json`. A file in a subfolder is loaded when something there is read. Skills " +
    "come from `.opencode`, `.claude` and `.agents`.",
  limits: [
    { what: "Instruction files, skills and MCP tools", value: "no limit", basis: "recorded" },
    { what: "System prompt", value: range(BASE_PROMPTS.flatMap(([, tokens]) => tokens ?? [])), basis: "recorded" },
    { what: "Built-in tools", value: range(Object.values(TOOLSETS).map(({ total }) => total)), basis: "recorded" },
    {
      what: "One read of a file",
      value: `${count(READ.lines, "line")} or ${count(READ.bytes, "byte")}`,
      basis: "recorded",
    },
    {
      what: "Other tool output",
      value: `${count(TOOL_OUTPUT.lines, "line")} or ${count(TOOL_OUTPUT.bytes, "byte")}`,
      basis: "source",
    },
  ],
  gaps: [
    `Without a \`model\` in the config, we assume \`${ASSUMED_MODEL}\`; OpenCode itself uses the one that was last used.`,
    "A model with no `limit` is reported only where its provider is not in OpenCode's catalog.",
    "URLs are never fetched, so their instructions and skills are not counted.",
    "Plugins, custom tools, and the question, web search, MCP resource and code mode tools are not counted.",
    "Only the default agent's request is modelled, not a subagent's.",
    "An MCP server's own instructions are counted with its tools, though they are sent in the system prompt.",
  ],
};
