// Recorded from Claude Code 2.1.358, unless a comment says that a figure comes from its documentation.

/** From the documentation: Linux, macOS and Windows. */
export const MANAGED_FOLDERS = [
  "/etc/claude-code",
  "/Library/Application Support/ClaudeCode",
  "C:/Program Files/ClaudeCode",
];

export const MAX_FILE_BYTES = 4_194_304;
export const MAX_IMPORT_HOPS = 4;

/** In UTF-16 units, each counting a header of `header` units and the file's absolute path. */
export const NESTED_AGENTS_MD = { limit: 100_000, preview: 2000, header: 15 };

export const MEMORY_LIMITS = { lines: 200, units: 25_000 };

/** A file over `tokens`, by Claude Code's own count, gives a first page that aims at `pageShare` of them. */
export const READ_LIMITS = { bytes: 262_144, tokens: 25_000, unitsPerToken: 4, pageShare: 0.85 };

/** o200k tokens, without the path that a header names. */
export const WRAPPERS = {
  instructions: 45,
  file: 12,
  onDemandFile: 15,
  preview: 90,
  memory: 50,
  memoryWarning: 75,
  readLine: 2,
  readPage: 115,
  readRefusal: 81,
};

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The extensions that an import may have, besides none. */
export const IMPORTED_EXTENSIONS = words(`
  adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn
  ejs elm env erb erl ex exs f f90 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js json
  jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto ps1 pug
  py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh
`);

/** Extensions that were seen to be dropped. Any other that is not listed above is taken to be. */
export const DROPPED_EXTENSIONS = words(`
  csproj dockerfile example fs gemspec groovy hcl hh ipynb j2 jinja jl json5 jsonc jsonl liquid m markdown mdc mdx mk
  mm mmd mod nim nix njk pdf plist png prisma puml sln sol styl sum svg template tf tmpl tpl tsv twig vb zig
`);
