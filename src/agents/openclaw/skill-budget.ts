import { sum } from "../../base/collections.ts";
import { DESCRIPTION_LENGTH, EARLY_FRAME, type Form, FRAME, FRAME_INDENT, NOTES } from "./skill-data.ts";

export interface Entry {
  name: string;
  description: string;
  location: string;
}

/** What a listing shows. */
export interface Layout {
  /** How many entries, from the first. */
  kept: number;
  form: Form;
  /** The lengths that descriptions are cut to, one after the other. */
  cuts: readonly number[];
  hasNote: boolean;
}

const ELLIPSIS = "...";
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

const element = (tag: string, text: string): string =>
  `    <${tag}>${text.replace(/[&<>"']/g, (sign) => `&${ENTITIES[sign]};`)}</${tag}>\n`;

/** A description as a layout shows it: the part that is the author's, and whether more was cut off. */
export function describe({ description }: Entry, { form, cuts }: Layout): { text: string; isCut: boolean } {
  if (form === "bare") return { text: "", isCut: true };
  let text = cuts.length ? description.replace(/\s+/g, " ").trim() : description;
  let isCut = false;
  for (const most of cuts) {
    if (text.length + (isCut ? ELLIPSIS.length : 0) <= most) continue;
    text = text
      .slice(0, most - ELLIPSIS.length)
      .replace(/[\uD800-\uDBFF]$/, "")
      .trimEnd();
    isCut = true;
  }
  return { text, isCut };
}

export function entryText(entry: Entry, layout: Layout): string {
  const { text, isCut } = describe(entry, layout);
  const description = layout.form === "bare" ? "" : element("description", isCut ? text + ELLIPSIS : text);
  return `  <skill>\n${element("name", entry.name)}${description}${element("location", entry.location)}  </skill>\n`;
}

/** `total` counts the skills that the limit on their number left out too. */
export function noteOf({ kept, form, hasNote }: Layout, total: number): { chars: number; tokens: number } | undefined {
  if (!hasNote) return undefined;
  if (kept === total) return NOTES.allListed[form];
  const { chars, tokens } = NOTES.someDropped[form];
  return { chars: chars + `${kept}${total}`.length, tokens };
}

function entriesLength(entries: readonly Entry[], layout: Layout): number {
  return sum(entries.slice(0, layout.kept), (entry) => entryText(entry, layout).length);
}

export function lengthOf(entries: readonly Entry[], total: number, layout: Layout): number {
  const note = noteOf(layout, total)?.chars ?? 0;
  return layout.kept === 0 ? note : FRAME[layout.form] + entriesLength(entries, layout) + (note && note + 1);
}

/** Early releases count no note in the full form, and keep room for one otherwise. */
export function earlyLengthOf(entries: readonly Entry[], layout: Layout): number {
  const frame = layout.form === "full" ? EARLY_FRAME.full : EARLY_FRAME.bare + EARLY_FRAME.keptForNote;
  return layout.kept && frame + entriesLength(entries, layout);
}

/** The length that is held against the context window. */
export function trimmedLengthOf(entries: readonly Entry[], total: number, layout: Layout): number {
  return lengthOf(entries, total, layout) - (layout.kept && !noteOf(layout, total) ? FRAME_INDENT : 0);
}

/** The largest number in a range that fits, else the least. */
function largest(least: number, most: number, fits: (value: number) => boolean): number {
  if (least >= most) return least;
  const middle = Math.ceil((least + most) / 2);
  return fits(middle) ? largest(middle, most, fits) : largest(least, middle - 1, fits);
}

export const fullLayout = (kept: number, hasNote = true): Layout => ({ kept, form: "full", cuts: [], hasNote });
export const bareLayout = (kept: number, hasNote = true): Layout => ({ kept, form: "bare", cuts: [], hasNote });

export function fitEarlyListing(entries: readonly Entry[], limit: number): Layout {
  const fits = (layout: Layout): boolean => earlyLengthOf(entries, layout) <= limit;
  const full = fullLayout(entries.length);
  return fits(full) ? full : bareLayout(largest(0, entries.length, (kept) => fits(bareLayout(kept))));
}

/** Names come before descriptions, and the note goes only if it would leave room for no name. */
export function fitListing(entries: readonly Entry[], total: number, limit: number): Layout {
  const fits = (layout: Layout): boolean => lengthOf(entries, total, layout) <= limit;
  const all = entries.length;
  const mostNames = (hasNote: boolean): number => largest(0, all, (kept) => fits(bareLayout(kept, hasNote)));
  if (fits(fullLayout(all))) return fullLayout(all);
  const besideNote = mostNames(true);
  if (all > 0 && besideNote === 0 && fits(fullLayout(all, false))) return fullLayout(all, false);

  const kept = besideNote || mostNames(false);
  const bare = bareLayout(kept, fits(bareLayout(kept)));
  const short = (length: number): Layout => ({ ...bare, form: "short", cuts: [length] });
  const { least, most } = DESCRIPTION_LENGTH;
  return kept > 0 && fits(short(least)) ? short(largest(least, most, (length) => fits(short(length)))) : bare;
}

/** A small context window cuts descriptions again, but drops no skill, so the result may stay over the limit. */
export function fitWindow(entries: readonly Entry[], total: number, layout: Layout, limit: number): Layout {
  const measure = (tried: Layout): number => trimmedLengthOf(entries, total, tried);
  if (measure(layout) <= limit) return layout;
  const cut = (length: number): Layout => ({ ...layout, cuts: [...layout.cuts, length] });
  const { leastForWindow, most } = DESCRIPTION_LENGTH;
  const shorter = cut(largest(leastForWindow, most, (length) => measure(cut(length)) <= limit));
  return measure(shorter) < measure(layout) ? shorter : layout;
}
