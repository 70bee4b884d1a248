import { count, number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import {
  COMPRESSION_THRESHOLD,
  CURRENT,
  FOLDER_TREE,
  IMPORT_DEPTH,
  READ_LIMITS,
  RECORDED_VERSION,
  TOOL_OUTPUT_LIMIT,
} from "./data.ts";

const bothModes = ({ interactive, headless }: typeof CURRENT.prompt): string =>
  `${count(interactive, "token")}; ${number(headless)} headless`;

export const FACTS: Facts = {
  versions: `Version ${RECORDED_VERSION}, from recorded requests and its source.`,
  reads:
    "It sends `GEMINI.md` and each name in `context.fileName`: in `~/.gemini`, in extensions, then in each folder from the git root to the working directory, sorted by path. " +
    "Such a file in a subfolder is loaded when the agent first reads a file there. `@path` imports another file. " +
    "Project settings, skills and subagents come from the working directory alone. " +
    "Extensions load from `~/.gemini/extensions`, and bring context files, skills, subagents and MCP servers.",
  limits: [
    { what: "Context files, skills and MCP tools", value: "no limit", basis: "recorded" },
    { what: "Import depth", value: `${IMPORT_DEPTH}; no limit in the flat format`, basis: "recorded" },
    { what: "One read of a file", value: count(READ_LIMITS.lines, "line"), basis: "recorded" },
    {
      what: "A tool's result, with the context files that it loads",
      value: count(READ_LIMITS.resultBytes, "byte"),
      basis: "recorded",
    },
    { what: "Shell and MCP output", value: count(TOOL_OUTPUT_LIMIT, "character"), basis: "source" },
    { what: "Folder tree", value: count(FOLDER_TREE.entries, "entry", "entries"), basis: "recorded" },
    { what: "Compression starts at", value: `${COMPRESSION_THRESHOLD} of the context window`, basis: "source" },
    { what: "System prompt on Gemini 3", value: bothModes(CURRENT.prompt), basis: "recorded" },
    { what: "Tools on Gemini 3", value: bothModes(CURRENT.tools), basis: "recorded" },
  ],
  gaps: [
    "Sizes are for an API key on Linux, with ripgrep installed.",
    "When a setting or an extension removes a built-in tool, we subtract its size on Gemini 3, whatever the model. Policy files are not read.",
    "The routing call that the `auto` model makes first is not counted, nor are remote subagents.",
    "Interactive sizes on Gemini 2.5 are derived from the headless ones.",
    "`.env` files are not read.",
  ],
};
