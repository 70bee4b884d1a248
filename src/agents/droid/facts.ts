import { count, number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import {
  CHARS_PER_TOKEN,
  COMPACTION_TOKENS,
  DEFAULT_MODEL,
  LIMITS,
  READ,
  RECORDED_VERSION,
  SHARES,
  TOOL_TOKENS,
} from "./data.ts";

const characters = (size: number): string => count(size, "character");
const listing = (share: number): string =>
  `${100 * share}% of \`compactionTokenLimit\`: ${characters(COMPACTION_TOKENS * CHARS_PER_TOKEN * share)} by default`;

export const FACTS: Facts = {
  versions: `Version ${RECORDED_VERSION}, from recorded requests of \`droid exec\` and its source.`,
  reads:
    "It sends both `CLAUDE.md` and `AGENTS.md`, from the working directory up to the git root. After each folder it looks in that folder's " +
    "`.factory`, `.agents` and `.agent`, and last in those three in the home folder. `DESIGN.md` follows, from the " +
    "same places. A file that is a symbolic link is not sent. A file in another folder is loaded when something there is " +
    "read. Skills come from `skills` in the same three folders, subagents from `.factory/droids`, and the names of " +
    "MCP tools from the servers in `.factory/mcp.json`.",
  limits: [
    {
      what: "All instruction files",
      value: `${characters(LIMITS.files)}; the root's and the personal ones are cut first`,
      basis: "recorded",
    },
    { what: "All design files", value: characters(LIMITS.files), basis: "recorded" },
    {
      what: "Instruction files loaded by one read",
      value: `${characters(LIMITS.oneFind)}; a larger file is never loaded that way`,
      basis: "recorded",
    },
    { what: "Skill listing", value: listing(SHARES.skills), basis: "recorded" },
    { what: "A skill's description", value: characters(LIMITS.description), basis: "recorded" },
    {
      what: "Listing of custom droids (subagents)",
      value: `${listing(SHARES.droids)}, in equal shares`,
      basis: "recorded",
    },
    {
      what: "One read of a file",
      value: `${count(READ.lines, "line")} or ${characters(READ.limit)}`,
      basis: "recorded",
    },
    {
      what: "Built-in tools",
      value: `${count(TOOL_TOKENS.other.all, "token")}; ${number(TOOL_TOKENS.other.readOnly)} in headless mode`,
      basis: "recorded",
    },
  ],
  gaps: [
    "The terminal interface needs a login and was not recorded. We assume that it has the sizes of `droid exec --auto high`.",
    `Without a model in the settings, we assume \`${DEFAULT_MODEL}\`. Prices are the model vendor's, not Factory's.`,
    "A model whose context window is below the compaction limit gets smaller listings than we show.",
    "Plugins, output styles, an organization's settings and the lines of `git status` and `git log` are not counted.",
    "An MCP server that starts late is missing from the first request. We count every server.",
  ],
};
