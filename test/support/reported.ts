import { linted } from "./memory.ts";

/** Text that would act in a log, a terminal or a comment. */
export const HOSTILE = [
  "a\n::error::forged",
  "a\r::stop-commands::x",
  "##[error]forged",
  "a%0A,line=9::b",
  "\x1B[2J\x9B31m\u202E",
  "<img src=x onerror=y></details><!--",
  "@octocat @org/team me@example.com",
  "#12 org/repo#3 GH-4 deadbeef1",
  "[a](https://example.com) ![b](c) www.example.com [^1]",
  "a|b\\|c\\\\|d",
  "`a`` ```b `@c`@d",
  "**a** _b_ ~~c~~ $d$ :tada: &#64;e \\",
];

/** Codex's root file leaves room for only part of each of `count` packages' files. */
export function starved(count: number, extraLines = 0) {
  const packages = Array.from({ length: count }, (_, index) => [
    `p${index}/AGENTS.md`,
    `# Package\n${`Package ${index} has a rule.\n`.repeat(30 + index)}`,
  ]);
  return {
    ".codex/config.toml": "project_doc_max_bytes = 1000\n",
    "AGENTS.md": "A root rule.\n".repeat(60 + extraLines),
    ...Object.fromEntries(packages),
  };
}

/** A real result with these findings in place of its own. */
export function resultWith(findings: object[]) {
  const result = linted(starved(1));
  const plain = { ...result.findings[0], cause: undefined };
  return { ...result, findings: findings.map((finding) => ({ ...plain, ...finding })) };
}

/** A result with `text` in each place that a user can write to. */
export function resultSaying(text: string) {
  const said = { path: text, headline: text, details: [text], remedies: [{ text, caveat: text, ignoredFile: text }] };
  const inBlock = { ...said, cause: { path: text, key: "one", headline: text, share: { lost: text, shortfall: 1 } } };
  const result = resultWith([said, inBlock, inBlock, { ...said, severity: "info" }]);
  const cost = { model: text, priceDate: null, cold: 1, cached: 1 };
  const part = { kind: "section", name: text, server: text, change: "added", tokens: 1 };
  const changes = [{ path: text, tokens: 1, parts: [part], tools: [part] }];
  const prompt = { cwd: text, profile: text, assumed: [text], notCounted: [text], cost, previousCost: cost, changes };
  return {
    ...result,
    prompts: [{ ...result.prompts[0], ...prompt }],
    plan: [{ path: text, line: 1, heading: text, to: text, tokens: 1 }],
    leftOut: { ...result.leftOut, files: [text], folders: [text], submodules: [text] },
    base: { ref: text, commit: "0", changedChecks: [text] },
  };
}

/** What a CI runner or a terminal would act on, anywhere in a line. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
export const ACTS_IN_A_LOG = /##\[|[\0-\x09\x0B-\x1F\x7F-\x9F\u202E]/;
