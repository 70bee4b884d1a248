import { number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { LIMITS, LISTING_SHARE_OF_WINDOW, RECORDED_VERSION } from "./data.ts";
import { MAX_FILE_BYTES, MAX_IMPORT_HOPS, MEMORY_LIMITS, NESTED_AGENTS_MD } from "./instructions/data.ts";
import { DEFAULT_MODEL } from "./models.ts";

export const FACTS: Facts = {
  versions: `Version ${RECORDED_VERSION}, from recorded requests and the public documentation.`,
  reads:
    "`~/.claude/CLAUDE.md` and the user's rules; then, for each folder from the top of the disk down to the working " +
    "directory, `CLAUDE.md`, `.claude/CLAUDE.md`, `.claude/rules/` and `CLAUDE.local.md`, with their `@` imports; then " +
    "`MEMORY.md`. `AGENTS.md` is read only where no `CLAUDE.md` is. Files in folders below, and rules with `paths`, " +
    "arrive when a file there is read. Skills, commands and subagents under `.claude/` are listed by name and " +
    "description, and the tools of the servers in `.mcp.json` by name alone. Plugins add their commands, skills, " +
    "subagents, servers, hooks and styles under their own names. They come from the marketplaces that `enabledPlugins` " +
    "names, from folders with a manifest among the skills, and from `CLAUDE_CODE_PLUGIN_DIRS`. The setting `agent` puts " +
    "a subagent's text in place of the system prompt.",
  limits: [
    {
      what: "One instruction file",
      value: `${number(MAX_FILE_BYTES)} bytes; past that, none of it`,
      basis: "recorded",
    },
    { what: "Imports", value: `${MAX_IMPORT_HOPS} hops`, basis: "recorded" },
    {
      what: "An `AGENTS.md` that arrives on demand",
      value: `${number(NESTED_AGENTS_MD.limit)} characters`,
      basis: "recorded",
    },
    {
      what: "`MEMORY.md`",
      value: `${MEMORY_LIMITS.lines} lines and ${number(MEMORY_LIMITS.units)} characters`,
      basis: "recorded",
    },
    {
      what: "The skill listing",
      value: `${100 * LISTING_SHARE_OF_WINDOW}% of the window, at 3 or 4 characters a token by model; bundled skills come first`,
      basis: "recorded",
    },
    { what: "One skill's description", value: `${number(LIMITS.skillDescription)} characters`, basis: "recorded" },
    { what: "One MCP tool's description", value: `${number(LIMITS.toolDescription)} characters`, basis: "recorded" },
    {
      what: "One hook's output",
      value: `${number(LIMITS.hookOutput)} characters; past that, only the first ${number(LIMITS.hookPreview)}`,
      basis: "recorded",
    },
  ],
  gaps: [
    `Sizes are those of an API key on Linux, and the default model is ${DEFAULT_MODEL}; an account may get other defaults.`,
    "Settings and plugins that are given as flags are not counted. Installed plugins need `--user`.",
    "An import from outside the start folder needs each user's approval. That is assumed, unless `--user` shows the real state.",
    "No hook is run, so only one that is `cat FILE` is counted.",
    "The git status counts at its size in a repository with no commits.",
    "`--mode subagent` gives the first request of the general-purpose subagent and of each one that has a file, without " +
      "its own memory and MCP servers. The other built-in subagents are not modelled.",
    "In a git worktree, skills, commands and subagents that only the main checkout has are not counted.",
  ],
};
