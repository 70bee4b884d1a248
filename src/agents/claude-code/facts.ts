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
    "`MEMORY.md`. `AGENTS.md` is read only if there is no `CLAUDE.md`. Files in subfolders, and rules with `paths`, " +
    "are loaded when the agent reads a file that they cover. Skills, commands and subagents under `.claude/` are listed by name and " +
    "description, and the tools of the servers in `.mcp.json` by name alone. Plugins add their commands, skills, " +
    "subagents, servers, hooks and styles under their own names. They come from the marketplaces that `enabledPlugins` " +
    "names, from folders with a manifest among the skills, and from `CLAUDE_CODE_PLUGIN_DIRS`. The setting `agent` puts " +
    "a subagent's text in place of the system prompt.",
  limits: [
    {
      what: "One instruction file",
      value: `${number(MAX_FILE_BYTES)} bytes; a larger file is skipped`,
      basis: "recorded",
    },
    { what: "Imports", value: `${MAX_IMPORT_HOPS} levels deep`, basis: "recorded" },
    {
      what: "An `AGENTS.md` that is loaded on demand",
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
      value: `${100 * LISTING_SHARE_OF_WINDOW}% of the context window, at 3 or 4 characters a token depending on the model; bundled skills come first`,
      basis: "recorded",
    },
    { what: "One skill's description", value: `${number(LIMITS.skillDescription)} characters`, basis: "recorded" },
    { what: "One MCP tool's description", value: `${number(LIMITS.toolDescription)} characters`, basis: "recorded" },
    {
      what: "One hook's output",
      value: `${number(LIMITS.hookOutput)} characters; of a longer one, only the first ${number(LIMITS.hookPreview)} are sent`,
      basis: "recorded",
    },
  ],
  gaps: [
    `Sizes are those of an API key on Linux, and the default model is ${DEFAULT_MODEL}; an account may get other defaults.`,
    "Settings and plugins that are given as flags are not counted. Installed plugins need `--user`.",
    "An import from outside the start folder needs each user's approval. We assume that it was given, unless `--user` shows otherwise.",
    "We run no hooks, so a hook's output is counted only if its command is `cat FILE`.",
    "The git status in the prompt is counted at the size that it has in a repository with no commits.",
    "`--mode subagent` gives the first request of the general-purpose subagent and of each subagent defined in a file, without " +
      "its own memory and MCP servers. The other built-in subagents are not modelled.",
    "In a git worktree, skills, commands and subagents that only the main checkout has are not counted.",
  ],
};
