import { unique } from "../base/collections.ts";

// Word processors, chat apps and input methods type these in place of the signs that a format needs.

interface Lookalike {
  pattern: RegExp;
  name: string;
  plain: string;
}

const LOOKALIKES: readonly Lookalike[] = [
  { pattern: /[\u201C-\u201E]/g, name: "a curly quote", plain: '"' },
  { pattern: /[\u2018-\u201A]/g, name: "a curly quote", plain: "'" },
  { pattern: /[\xA0\u2007\u202F]/g, name: "a no-break space", plain: " " },
  { pattern: /[\u2000-\u2006\u2008-\u200A\u3000]/g, name: "a typographic space", plain: " " },
  { pattern: /[\u200B-\u200F\u2060\uFEFF]/g, name: "an invisible character", plain: "" },
  { pattern: /[\u2013\u2014\u2212]/g, name: "a long dash", plain: "-" },
  { pattern: /\uFF1A/g, name: "a full-width colon", plain: ": " },
  { pattern: /\uFF0C/g, name: "a full-width comma", plain: "," },
  { pattern: /\uFF1D/g, name: "a full-width equals sign", plain: "=" },
];
const ANY = new RegExp(LOOKALIKES.map(({ pattern }) => pattern.source).join("|"), "g");
/** Each trial parses the whole text again. */
const MOST_TRIALS = 4;

/** What is wrong, at an offset into the parsed text. */
export interface Slip {
  offset: number;
  message: string;
}

const kindOf = (character: string): Lookalike | undefined => LOOKALIKES.find(({ pattern }) => character.match(pattern));

/** Names the character at this offset, if it is a lookalike. */
export function lookalikeAt(text: string, offset: number): Slip | undefined {
  const kind = kindOf(text.charAt(offset));
  if (!kind) return undefined;
  const code = `U+${text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, "0")}`;
  // JSON has no single quotes, so that sign is not asked for.
  const wanted = kind.plain === " " ? "space" : kind.plain === "'" ? "quote" : kind.plain.trim();
  const message = `${kind.name} (${code}) stands ${wanted ? `where a plain ${wanted} belongs` : "here"}`;
  return { offset, message };
}

/**
 * The lookalike that causes a fault which the parser saw at `offset`, perhaps lines later. Prose is full of harmless
 * ones, so one is blamed only if the plain sign gets the parser past that line. `faultIn` parses, and gives the offset.
 */
export function lookalikeBehind(
  text: string,
  offset: number,
  faultIn: (mended: string) => number | undefined,
): Slip | undefined {
  const lines = text.split("\n");
  const lineAt = (whole: string, at: number): number => whole.slice(0, at).split("\n").length - 1;
  const faultLine = lineAt(text, offset);
  let trials = 0;
  for (let index = faultLine; index >= 0; index--) {
    const line = lines[index] ?? "";
    for (const { pattern, plain } of unique(line.match(ANY) ?? []).flatMap((character) => kindOf(character) ?? [])) {
      if (++trials > MOST_TRIALS) return undefined;
      const mended = lines.with(index, line.replace(pattern, plain)).join("\n");
      const next = faultIn(mended);
      if (next !== undefined && lineAt(mended, next) <= faultLine) continue;
      return lookalikeAt(
        text,
        lines
          .with(index, "")
          .slice(0, index + 1)
          .join("\n").length + line.search(pattern),
      );
    }
  }
  return undefined;
}
