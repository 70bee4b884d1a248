/** Our own bounds on work, which keep a run short whatever the files hold. docs/limits.md lists them. */
export const LIMITS = {
  /** These two are for a whole run, which ends past them. */
  runBytes: 64 * 2 ** 20,
  runEntries: 2_000_000,
  fileBytes: 16 * 2 ** 20,
  fileLines: 200_000,
  linkHops: 40,
  /** Of a longer text, tokens are estimated. */
  countedCharacters: 1_000_000,
  jsonCharacters: 4_000_000,
  jsonValues: 100_000,
  tomlCharacters: 200_000,
  yamlCharacters: 110_000,
  yamlAliases: 100,
  nesting: 100,
  /** How much of one file goes to the full Markdown parser, and how many marks that part may hold. */
  markdownCharacters: 100_000,
  markdownMarks: 5000,
  mentions: 2000,
  promptMentions: 10_000,
  imports: 1000,
  importedCharacters: 2_000_000,
  patternCharacters: 1000,
  wildcards: 6,
  /** Wildcards that stand for part of a name, as in `*.md`. These backtrack most. */
  nameWildcards: 4,
  patternAlternatives: 256,
  ignorePatterns: 5000,
} as const;

/** Where a limit of ours, not an agent's, stopped a check. */
export interface Unchecked {
  path: string;
  /** What was left out. After "content", nothing that follows from the file is known. */
  of: "content" | "binary" | "tokens" | "markdown" | "imports" | "patterns" | "format";
  /** Names the limit, as the end of a sentence. */
  because: string;
  /** It is only a link that leaves the repository. */
  isHarmless?: boolean;
}
