import { LIMITS, type Unchecked } from "../../base/limits.ts";
import { number } from "../../base/words.ts";
import type { TextFile } from "../../files/text-file.ts";

function unfollowed({ path }: TextFile, because: string): Unchecked {
  return { path, of: "imports", because };
}

/** Files that import each other multiply. This gives the reason to stop, if the totals so far under `top` are one. */
export function tooManyImports(top: TextFile, imports: number, characters = 0): Unchecked | undefined {
  if (imports > LIMITS.imports) return unfollowed(top, `it leads to over ${number(LIMITS.imports)} imports`);
  if (characters <= LIMITS.importedCharacters) return undefined;
  return unfollowed(top, `it brings in over ${number(LIMITS.importedCharacters)} characters`);
}

/** The reason to search no more imported files, if the `@` mentions met so far under `top` are one. */
export function tooManyMentions(top: TextFile, mentions: number): Unchecked | undefined {
  if (mentions <= LIMITS.promptMentions) return undefined;
  return unfollowed(top, `it leads to over ${number(LIMITS.promptMentions)} words that start with @`);
}

/** As many of a file's `@` mentions as we look at. */
export function boundedMentions<Mention>(
  file: TextFile,
  all: Iterable<Mention>,
): { mentions: Mention[]; unchecked: Unchecked[] } {
  const mentions: Mention[] = [];
  for (const mention of all) {
    if (mentions.length === LIMITS.mentions) {
      return {
        mentions,
        unchecked: [unfollowed(file, `it has over ${number(LIMITS.mentions)} words that start with @`)],
      };
    }
    mentions.push(mention);
  }
  return { mentions, unchecked: [] };
}
