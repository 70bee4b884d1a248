import { sum } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { ASSUMED_MODEL, DEFAULT_TOOLS, READ, RECORDED_VERSION, SERVER_SUMMARY, SIZES, TOOLS } from "./data.ts";

const builtIn = SIZES.system + sum(DEFAULT_TOOLS, (name) => sum(TOOLS.get(name) ?? [], (tokens) => tokens));

export const FACTS: Facts = {
  versions: `Version ${RECORDED_VERSION}, from recorded requests and its source.`,
  reads:
    "It sends one file from `~/.pi/agent`, and one from each folder from the top of the disk down to the working directory: " +
    "the first of `AGENTS.override.md`, `AGENTS.md` and `CLAUDE.md`. `.pi/SYSTEM.md` replaces the built-in prompt, and " +
    "`.pi/APPEND_SYSTEM.md` follows it. Skills come from the `skills` setting, `.pi/skills`, `.agents/skills` and the " +
    "personal folders, and MCP servers from `.pi/mcp.json`. A `.pi` folder counts only in the working directory.",
  limits: [
    { what: "Instruction files and skills", value: "no limit", basis: "recorded" },
    {
      what: "An MCP server",
      value: `one line with up to ${count(SERVER_SUMMARY, "character")} of description; with \`"exposure": "direct"\`, every tool in full`,
      basis: "recorded",
    },
    {
      what: "One read of a file",
      value: `${count(READ.lines, "line")} or ${count(READ.limit, "byte")}`,
      basis: "recorded",
    },
    { what: "Built-in prompt and tools", value: count(builtIn, "token"), basis: "recorded" },
  ],
  gaps: [
    `Without a \`defaultModel\`, we assume \`${ASSUMED_MODEL}\`; Pi itself uses the default model of a provider for which you have a key.`,
    "We assume a trusted project. Without trust, Pi leaves out `.pi` and the project's skills.",
    "Extensions and packages are not counted.",
    "An MCP server without direct exposure is counted as it appears in the first request, before it has connected.",
  ],
};
