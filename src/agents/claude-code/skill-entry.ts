import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { type ListedSourceOptions, listedSource } from "../shared/sources.ts";
import { LIMITS } from "./data.ts";
import { withPrefix } from "./plugins/plugin.ts";
import type { Setup } from "./setup.ts";
import { scalarText, standIn, standInLines } from "./skill-text.ts";
import { overrideOf, type Skill } from "./skills.ts";

/** One line of the listing, before the listing's budget has its say. */
export interface Entry {
  skill: Skill;
  /** "- name". */
  label: string;
  /** What follows the colon; empty where the user asked for the name alone. */
  text: string;
  descriptionChars: number;
  /** Set when the text is over its own cap. */
  cap?: Budget;
}

const CAP_KEY = "skillListingMaxDescChars";

export function descriptionCap({ config }: Setup): number {
  return Math.max(1, config.get(CAP_KEY)?.number ?? LIMITS.skillDescription);
}

const oneLine = (text: string): string => text.replace(/[\r\n]+/g, " ");

/** The name in its frontmatter, which the listing shows if it differs. */
function titleOf({ kind, name, fields, plugin, isPrefixed }: Skill): string {
  const written = kind === "skill" || isPrefixed ? scalarText(fields?.get("name")) : "";
  if (!written || !plugin || !isPrefixed) return written;
  if (name.endsWith(`:${written}`)) return name;
  return withPrefix(plugin, kind === "skill" ? written.replace(/[^\w:-]/g, "-") : written);
}

export function entryOf(setup: Setup, skill: Skill): Entry {
  const { config } = setup;
  const { kind, name, file, fields } = skill;
  const title = titleOf(skill);
  const label = title && title !== name ? `- ${name} (${title})` : `- ${name}`;
  if (overrideOf(config, skill) === "name-only") return { skill, label, text: "", descriptionChars: 0 };

  const description = oneLine(scalarText(fields?.get("description")));
  const opening = description || (standIn(file) ?? (kind === "skill" ? "Skill" : "Custom command"));
  const whole = [opening, oneLine(scalarText(fields?.get("when_to_use")))].filter(Boolean).join(" - ");
  const limit = descriptionCap(setup);
  const kept = whole.length > limit ? limit - 1 : whole.length;
  const text = whole.slice(0, kept).replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const entry = { skill, label, text, descriptionChars: Math.min(description.length, kept) };
  if (kept === whole.length) return entry;
  const cap = budgetOf({
    name: "a skill's description",
    covers: "description",
    unit: "character",
    limit,
    claims: [{ path: file.path, wanted: whole.length, spent: kept }],
    raisedBy: { name: CAP_KEY, ...config.placeFor(CAP_KEY) },
  });
  return { ...entry, text: `${text}…`, cap };
}

/** An entry as it arrives: whole, or by name alone when `cut` says what took its text. */
export function entrySource(entry: Entry, options: Pick<ListedSourceOptions, "cut" | "load" | "trigger">): Source {
  const { skill, label, cap } = entry;
  const text = options.cut ? "" : entry.text;
  const description = skill.fields?.get("description");
  const source = listedSource(skill.file, {
    load: options.load,
    trigger: options.trigger,
    kind: skill.kind,
    name: skill.name,
    text: text ? `${label}: ${text}\n` : `${label}\n`,
    descriptionChars: text ? entry.descriptionChars : 0,
    line: description?.file === skill.file ? description.place.line : undefined,
    cut: options.cut ?? (cap && { budget: cap, amount: cap.wanted - cap.limit + 1 }),
  });
  const listing =
    source.listing && options.trigger ? { ...source.listing, listed: false, descriptionChars: 0 } : source.listing;
  const plugin = skill.plugin && { name: skill.plugin.name, root: skill.plugin.root };
  return { ...source, listing, plugin, sentLines: entry.descriptionChars ? [] : standInLines(skill.file, text) };
}
