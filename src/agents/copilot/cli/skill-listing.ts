import type { TextFile } from "../../../files/text-file.ts";
import { budgetOf } from "../../../prompt/budget.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import type { Source } from "../../../prompt/prompt.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { AgentContext } from "../../shared/agent.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { builtinSource, listedSource } from "../../shared/sources.ts";
import { type BUILTIN_SKILLS, NAMES_BUDGET, NAMES_HEADER, SIZES, SKILL_BUDGET } from "./data.ts";
import { escaped } from "./xml.ts";

export interface Entry {
  file: TextFile;
  kind: "skill" | "command";
  name: string;
  /** What is sent. It comes from the body where the frontmatter has none, and then `descriptionChars` is 0. */
  description: string;
  descriptionChars: number;
  line?: number;
  location: string;
  plugin?: Plugin;
}

type Builtin = (typeof BUILTIN_SKILLS)[number];

function textOf({ name, description, location }: Entry): string {
  const fields = Object.entries({ name, description, location });
  return `<skill>\n${fields.map(([tag, value]) => `  <${tag}>${escaped(value)}</${tag}>\n`).join("")}</skill>\n`;
}

/** The first entry that does not fit, and all after it, are only named. Those whose names do not fit either are only counted. */
export function listEntries({ env }: AgentContext, entries: readonly (Entry | Builtin)[]): Loaded {
  const limit = Number(env.SKILL_CHAR_BUDGET) > 0 ? Number(env.SKILL_CHAR_BUDGET) : SKILL_BUDGET;
  let used = 0;
  let names = NAMES_HEADER - ", ".length;
  const placed = entries.map((entry) => {
    const text = "file" in entry ? textOf(entry) : "";
    const wanted = "file" in entry ? text.length : entry.length;
    used += wanted;
    const fits = used <= limit;
    if (!fits) names += `, ${entry.name}`.length;
    const bare = names <= NAMES_BUDGET ? ` ${entry.name},` : "";
    return { entry, wanted, fits, text: fits ? text : bare };
  });
  const budget = budgetOf({
    name: "the skill listing",
    covers: "listing",
    unit: "character",
    limit,
    claims: placed.map(({ entry, wanted, fits }) => ({
      path: "file" in entry ? entry.file.path : undefined,
      wanted,
      spent: fits ? wanted : 0,
    })),
    raisedBy: { name: "SKILL_CHAR_BUDGET", caveat: "It is an environment variable, which each user must set." },
  });
  const sources = placed.map(({ entry, wanted, fits, text }): Source => {
    if (!("file" in entry)) return builtinSource(`skill ${entry.name}`, fits ? entry.tokens : countTokens(text));
    const { file, kind, name, descriptionChars, line, plugin } = entry;
    const fate = fits ? { descriptionChars } : { descriptionChars: 0, cut: { budget, amount: wanted } };
    return { ...listedSource(file, { kind, name, text, line, ...fate }), plugin };
  });
  const header = used > limit ? [builtinSource("header of skill names", SIZES.namesHeader)] : [];
  return { sources: [...sources, ...header], budgets: [budget] };
}
