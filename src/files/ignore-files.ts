import type ignore from "ignore";
import { lazyLibrary } from "../base/built.ts";
import { oncePer } from "../base/collections.ts";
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
  file.text.split(/\r?\n/).filter((line) => line !== "" && !line.startsWith("#")),
);

/** The matcher for a `.gitignore`, or a file like it. */
export const ignoreFileMatcher = oncePer(
  (file: TextFile): ignore.Ignore => gitignoreMatcher(patternsOf(file).slice(0, LIMITS.ignorePatterns)),
);

/** The patterns of such a file that our limits leave unmatched. */
export const uncheckedIgnores = oncePer((file: TextFile): Unchecked[] => {
  const patterns = patternsOf(file);
  if (patterns.length <= LIMITS.ignorePatterns) return uncheckedPatterns(file, patterns);
  return [{ path: file.path, of: "patterns", because: `it has over ${number(LIMITS.ignorePatterns)} patterns` }];
});

/** Pieces of text that are in every path which a pattern matches. */
export function fixedTextsOf(pattern: string): string[] {
  return pattern.includes("\\") ? [] : (pattern.replace(/\[.*\]/, "*").match(/[\w.-]+/g) ?? []);
}

const ENOUGH_TO_TELL = 8;

/** The matcher tries each pattern in turn. This one test rules out most paths, at a hundredth of the cost. */
const mayMatch = oncePer((file: TextFile): RegExp => {
  const texts = patternsOf(file)
    .slice(0, LIMITS.ignorePatterns)
    .filter((pattern) => pattern.trim() !== "" && isSimpleEnough(pattern))
    .map((pattern) => fixedTextsOf(pattern).at(-1)?.slice(-ENOUGH_TO_TELL) ?? "");
  return new RegExp(texts.map((text) => text.replaceAll(".", "\\.")).join("|"));
});

/** A `.gitignore`, and its folder with a final slash. */
export interface IgnoreFile {
  prefix: string;
  file: TextFile;
}

/** `ignoreFiles` are those above the path, nearest first. A folder's path ends in a slash. */
export function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { prefix, file } of ignoreFiles) {
    const relative = path.slice(prefix.length);
    if (!mayMatch(file).test(relative)) continue;
    const { ignored, unignored } = ignoreFileMatcher(file).test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}
