import fc from "fast-check";
import type { Files } from "./memory.ts";
import { lines, skill } from "./text.ts";

const sections = (tag: string) =>
  fc
    .array(fc.integer({ min: 1, max: 25 }), { minLength: 1, maxLength: 4 })
    .map((sizes) => sizes.map((size, index) => `## Part ${tag}${index}\n${lines(size, `${tag}${index}`)}`).join("\n"));

const skills = (name: string) =>
  fc.constantFrom(
    skill(name),
    skill(name, "Use when: asked"),
    skill(name, "Long. ".repeat(300)),
    `\uFEFF${skill(name)}`,
  );

/** Small files under low limits, so that cuts, shadows and faulty settings are common and a run is quick. */
const CONTENTS = {
  "AGENTS.md": sections("r"),
  "a/AGENTS.md": sections("a"),
  "a/b/AGENTS.md": sections("b"),
  "a/AGENTS.override.md": fc.constantFrom("", "Use my database.\n"),
  "CLAUDE.md": fc.constantFrom(
    "@AGENTS.md\n",
    "@AGENT.md\n",
    "Read [this](docs/a.md).\n",
    "<!-- agent-budget-disable -->\nHi.\n",
  ),
  "docs/a.md": fc.constant("Notes.\n"),
  ".gitignore": fc.constantFrom("docs/\n", "a/b/\n"),
  ".agents/skills/ship/SKILL.md": skills("ship"),
  ".claude/skills/mail/SKILL.md": skills("mail"),
  ".claude/rules/docs.md": fc
    .constantFrom("paths: docs/**", "globs: docs/**")
    .map((key) => `---\n${key}\n---\nBe plain.\n`),
  ".claude/settings.json": fc.constantFrom(
    '{ "env": { "DISABLE_PROMPT_CACHING": "1" } }',
    '{ "claudeMdExcludes": ["**/*.md"] }',
  ),
  "agent-budget.config.json": fc.constantFrom('{ "budget": { "project": 400 } }', '{ "ignore": ["a/b"] }'),
  ".codex/config.toml": fc
    .tuple(
      fc.integer({ min: 500, max: 3000 }),
      fc.constantFrom("", "model_auto_compact_token_limit = 9000\n", "[skills]\nmax_context_tokens = 60\n"),
    )
    .map(([limit, more]) => `project_doc_max_bytes = ${limit}\n${more}`),
};

export const repositories: fc.Arbitrary<Files> = fc.record(CONTENTS, { requiredKeys: [".codex/config.toml"] });

/** A path and its new text, or null to remove it. */
export const fileChanges = fc.oneof(
  ...Object.entries(CONTENTS).map(([path, text]) => fc.tuple(fc.constant(path), fc.option(text, { freq: 3 }))),
);

export function withFiles(files: Files, changes: readonly (readonly [string, string | Buffer | null])[]): Files {
  return Object.fromEntries(
    Object.entries({ ...files, ...Object.fromEntries(changes) }).filter(([, text]) => text !== null),
  );
}
