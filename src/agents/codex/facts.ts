import { number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import {
  catalogEntry,
  DEFAULT_MAX_BYTES,
  DEFAULT_MODEL,
  MCP,
  RECORDED_VERSION,
  SKILL_LIMITS,
  TOOL_OUTPUT_LIMIT,
} from "./data.ts";

const { base, tools } = catalogEntry(DEFAULT_MODEL);

export const FACTS: Facts = {
  versions: `Recorded from ${RECORDED_VERSION}, with \`codex exec\` and an API key.`,
  reads:
    "It sends `~/.codex/AGENTS.md`, then one file from each folder between the git root and where it starts: " +
    "`AGENTS.override.md`, else `AGENTS.md`, else a configured fallback. Skills come from `.agents/skills` and " +
    "`.codex/skills`, and are listed without descriptions by default. `.codex/config.toml` applies only in a trusted repository. " +
    "A plugin needs a `[plugins]` table and a copy in `~/.codex/plugins/cache`. It brings MCP servers, and skills named `PLUGIN:SKILL`.",
  limits: [
    {
      what: "The project's instruction files together, root first",
      value: `${number(DEFAULT_MAX_BYTES)} bytes`,
      basis: "recorded",
    },
    {
      what: "The skill listing",
      value: `${SKILL_LIMITS.percentOfWindow}% of the context window, at 4 bytes a token`,
      basis: "recorded",
    },
    {
      what: "The largest listing that a setting can allow",
      value: `${number(SKILL_LIMITS.maxBudget)} tokens`,
      basis: "source",
    },
    {
      what: "A skill's description",
      value: `${number(SKILL_LIMITS.descriptionLength)} code points`,
      basis: "recorded",
    },
    {
      what: "A deferred MCP server's instructions",
      value: `the first line, up to ${MCP.summaryLength} characters`,
      basis: "recorded",
    },
    {
      what: "A command's output",
      value: `${number(TOOL_OUTPUT_LIMIT)} tokens, kept from its start and end`,
      basis: "source",
    },
    {
      what: `System prompt and tools of ${DEFAULT_MODEL}`,
      value: `${number(base)} and ${number(tools)} tokens`,
      basis: "recorded",
    },
  ],
  gaps: [
    "The terminal UI, ChatGPT sign-in, remote plugins, the output of hooks and `--profile` are not modelled.",
    "Some of a plugin's commands become skills. We know which from Codex's source, not from a recording.",
  ],
};
