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

/** Files that import each other multiply. This says whether to go on, given the totals so far under `top`. */
export function mayImport(top: TextFile, imports: number, characters = 0): boolean {
  if (imports > LIMITS.imports) top.gaps.set("imports", `it leads to over ${number(LIMITS.imports)} imports`);
  else if (characters > LIMITS.importedCharacters) {
    top.gaps.set("imports", `it brings in over ${number(LIMITS.importedCharacters)} characters`);
  } else return true;
  return false;
}

/** Whether to search one more imported file, given the `@` mentions met so far. */
export function mayLookFurther(top: TextFile, mentions: number): boolean {
  if (mentions <= LIMITS.promptMentions) return true;
  top.gaps.set("imports", `it leads to over ${number(LIMITS.promptMentions)} words that start with @`);
  return false;
}

/** As many of a file's `@` mentions as we look at. */
export function firstMentions<Mention>(file: TextFile, mentions: Iterable<Mention>): Mention[] {
  const first: Mention[] = [];
  for (const mention of mentions) {
    if (first.length === LIMITS.mentions) {
      file.gaps.set("imports", `it has over ${number(LIMITS.mentions)} words that start with @`);
      break;
    }
    first.push(mention);
  }
  return first;
}
