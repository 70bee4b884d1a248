import { count, number } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import { capFor } from "./config.ts";
import {
  ASSUMED_WINDOW,
  CAP,
  CONFIG_FILE,
  CUT,
  DESCRIPTION_CAP,
  NESTED_CAP,
  SCANNED_CHARS,
  SOURCE_VERSION,
} from "./data.ts";

export const FACTS: Facts = {
  versions: `Known from its source code (\`${SOURCE_VERSION}\`), with no recording, so lost text and mistakes in its files are reported as warnings at most.`,
  reads:
    "It sends only the first kind of project file that it finds: the nearest `.hermes.md` or `HERMES.md` up to the git root; " +
    "else one of `AGENTS.override.md`, `AGENTS.md` and `agents.md` in each folder from the git root down; else the start folder's `CLAUDE.md`; else its Cursor rules. " +
    "A subfolder's file is loaded when the agent reads a file in that folder. " +
    'It scans each file for prompt injection, and drops the whole file on one match: a joined emoji, or a phrase such as "check in with", is enough. ' +
    `Skills come from \`.hermes/skills\` and \`.agents/skills\`. With \`--user\` we also read \`~/.hermes/SOUL.md\`, \`~/.hermes/skills\` and \`~/${CONFIG_FILE}\`, which holds the MCP servers.`,
  limits: [
    {
      what: `One file, and all \`AGENTS.md\` files together (\`${CAP.setting}\`)`,
      value: `${100 * CAP.shareOfWindow}% of the context window, from ${number(CAP.least)} to ${count(CAP.most, "character")}`,
      basis: "source",
    },
    {
      what: "What a cut keeps",
      value: `${100 * CUT.head}% of the cap from the start, ${100 * CUT.tail}% from the end`,
      basis: "source",
    },
    { what: "A subfolder's file", value: count(NESTED_CAP, "character"), basis: "source" },
    { what: "The part of a file that is scanned", value: count(SCANNED_CHARS, "character"), basis: "source" },
    { what: "A skill's description", value: count(DESCRIPTION_CAP, "character"), basis: "source" },
    { what: "MCP tools in the base prompt", value: "a name and a short description", basis: "docs" },
  ],
  gaps: [
    `Where neither \`--model\` nor its config names a known model, we assume a window of ${count(ASSUMED_WINDOW, "token")}, which gives a cap of ${count(capFor(ASSUMED_WINDOW), "character")}.`,
    "Its own prompt, tools and bundled skills are not counted, and `HERMES_HOME` and profiles are not followed.",
    "We assume that you have run `hermes skills trust`. Its scan of skills, and the conditions that hide a skill, are not modelled.",
    "Your own `SOUL.md` is assumed to pass the scan, and the budget of the MCP tool list is not modelled.",
  ],
};
