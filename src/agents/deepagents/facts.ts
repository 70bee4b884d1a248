import { count } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { READ_LINES, RECORDED_VERSION, SIZES, SKILL_LIMITS, TOOL_RESULT_LIMIT } from "./data.ts";

export const FACTS: Facts = {
  versions: `The JS library ${RECORDED_VERSION}, from recorded requests and its source.`,
  reads:
    "The library loads the paths that its caller passes; we assume those of the vendor's CLI. " +
    "Memory is `~/.deepagents/agent/AGENTS.md`, then `.deepagents/AGENTS.md` and `AGENTS.md` at the git root. " +
    "Each skill is a folder directly in `~/.deepagents/agent/skills`, `~/.agents/skills`, `.deepagents/skills`, " +
    "`.agents/skills`, `~/.claude/skills` and `.claude/skills`, and a later one replaces an earlier one with the same name.",
  limits: [
    { what: "Memory files and the skill listing", value: "no limit", basis: "recorded" },
    { what: "A skill's description", value: count(SKILL_LIMITS.description, "character"), basis: "recorded" },
    { what: "One read of a file", value: count(READ_LINES, "line"), basis: "recorded" },
    { what: "One tool result", value: count(TOOL_RESULT_LIMIT, "character"), basis: "source" },
    { what: "Built-in tools", value: count(SIZES.tools, "token"), basis: "recorded" },
  ],
  gaps: [
    "The Python library and the CLI were not recorded. A finding that holds only for the JS library says so.",
    "The CLI's own prompt, tools, subagents and MCP servers are not counted, nor is what your code adds.",
    "If the repository depends on the library but has no `.deepagents` folder, the paths are a guess, so findings about what is loaded are only info.",
  ],
};
