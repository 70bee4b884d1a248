import type ignore from "ignore";
import { lazyLibrary } from "../base/built.ts";
import { cached, oncePer } from "../base/collections.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import { isSimpleEnough, uncheckedPatterns } from "./glob.ts";
import type { TextFile } from "./text-file.ts";

const ignoreLibrary = lazyLibrary<typeof ignore>("ignore");

/** A matcher for patterns in the style of `.gitignore`. */
export function gitignoreMatcher(patterns: readonly string[]): ignore.Ignore {
  return ignoreLibrary()({ ignorecase: false, allowRelativePaths: true }).add(patterns.filter(isSimpleEnough));
}

const patternsOf = oncePer((file: TextFile): string[] =>
  file.text
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#")),
);

/** The library drops a BOM from its first pattern, while git drops one only from the start of the file. */
const matcherOf = (patterns: readonly string[]): ignore.Ignore => gitignoreMatcher(["#", ...patterns]);

const wholeMatcher = oncePer(
  (file: TextFile): ignore.Ignore => matcherOf(patternsOf(file).slice(0, LIMITS.ignorePatterns)),
);

/** The patterns of such a file that our limits leave unmatched. */
export const uncheckedIgnores = oncePer((file: TextFile): Unchecked[] => {
  const patterns = patternsOf(file);
  if (patterns.length <= LIMITS.ignorePatterns) return uncheckedPatterns(file, patterns);
  return [{ path: file.path, of: "patterns", because: `it has over ${number(LIMITS.ignorePatterns)} patterns` }];
});

/** Pieces of text that are in every path which a pattern matches, once that path has a slash at each end. */
export function fixedTextsOf(pattern: string): string[] {
  if (pattern.includes("\\") || pattern.length > LIMITS.patternCharacters) return [];
  return `/${pattern.replace(/\[.*\]/, "*")}/`.replace(/\/+/g, "/").match(/[\w.~/-]{2,}/g) ?? [];
}

const ENOUGH_TO_TELL = 24;
/** Where more patterns than this may match a path, one matcher for the whole file costs less. */
const MOST_SINGLED_OUT = 16;

/** A matcher compiles and tries every pattern, so a path gets one for just the patterns whose fixed text it holds. */
const matchersOf = oncePer((file: TextFile): ((relative: string) => ignore.Ignore | undefined) => {
  const patterns = patternsOf(file)
    .slice(0, LIMITS.ignorePatterns)
    .filter((pattern) => pattern.trim() !== "" && isSimpleEnough(pattern))
    .map((pattern) => ({ pattern, texts: fixedTextsOf(pattern) }));
  const ends = patterns.map(({ texts }) => texts.at(-1)?.slice(-ENOUGH_TO_TELL).replaceAll(".", "\\.") ?? "");
  const anyEnd = new RegExp(ends.join("|"));
  const matchers = new Map<string, ignore.Ignore>();
  return (relative) => {
    const path = `/${relative}/`;
    if (!anyEnd.test(path)) return undefined;
    const isInPath = (text: string): boolean => path.includes(text);
    const possible = patterns.filter(({ texts }) => texts.every(isInPath)).map(({ pattern }) => pattern);
    if (possible.length > MOST_SINGLED_OUT) return wholeMatcher(file);
    return possible.length ? cached(matchers, possible.join("\n"), () => matcherOf(possible)) : undefined;
  };
});

/** What a `.gitignore`, or a file like it, says of a path below it: ignored, taken back with `!`, or nothing. */
export function ignoresPath(file: TextFile, relative: string): boolean | undefined {
  const answer = matchersOf(file)(relative)?.test(relative);
  return answer?.ignored || answer?.unignored ? answer.ignored : undefined;
}

/** A `.gitignore`, and its folder with a final slash. */
export interface IgnoreFile {
  prefix: string;
  file: TextFile;
}

/** `ignoreFiles` are those above the path, nearest first. A folder's path ends in a slash. */
export function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { prefix, file } of ignoreFiles) {
    const answer = ignoresPath(file, path.slice(prefix.length));
    if (answer !== undefined) return answer;
  }
  return false;
}
