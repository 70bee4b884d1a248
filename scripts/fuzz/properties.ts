import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { mentionsOf as claudeMentions } from "../../src/agents/claude-code/instructions/mentions.ts";
import { mentionsOf as geminiMentions } from "../../src/agents/gemini-cli/import-syntax.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { lintSession } from "../../src/commands/lint.ts";
import { withKeySet } from "../../src/edits/config-edit.ts";
import { Session } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { type MemoryEntry, MemoryStore } from "../../src/files/memory-store.ts";
import { resolveWritten } from "../../src/files/paths.ts";
import { type Place, type Span, TextFile } from "../../src/files/text-file.ts";
import { JSON5, parseJson } from "../../src/parse/json.ts";
import { blocksOf } from "../../src/parse/markdown-blocks.ts";
import { leavesIn } from "../../src/parse/markdown-tree.ts";
import { parseToml } from "../../src/parse/toml.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { CASE_ROOT, type Case, entriesOf } from "../lab/case.ts";
import { referenceTokens } from "../reference-tokens.ts";
import { markdown, mutate, mutation, text } from "./texts.ts";

const ROOT = `${CASE_ROOT}/repo`;
const HOME = `${CASE_ROOT}/home`;
const RECORDED = "fixtures/recorded";

/** Between them, these go through each agent's frontmatter parser and its repairs. */
const MARKDOWN_FILES = [
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
  "SOUL.md",
  ".gitignore",
  ".agents/skills/a/SKILL.md",
  ".claude/skills/b/SKILL.md",
  ".claude/rules/a.md",
  ".claude/agents/a.md",
  ".gemini/agents/a.md",
  ".opencode/agents/a.md",
  ".cursor/rules/a.mdc",
  ".github/instructions/a.instructions.md",
];

const CONFIGS = {
  "a.json": '{\n  // Note\n  "a": { "b": 1, "c": [1, "x"] },\n  d: true,\n}\n',
  "a.toml": 'd = true # Note\ne = { b = 1 }\n\n[a]\nb = 1\nc = [1, "x"]\n',
};

function checkSpan(file: TextFile, [start, end]: Span): void {
  assert(0 <= start && start <= end && end <= file.text.length, `span ${start}-${end}`);
}

/** The place after the last character counts, since a parser can find a file cut short. */
function checkPlace(file: TextFile, { line, column }: Omit<Place, "path">): void {
  assert(Number.isInteger(line) && 1 <= line && line <= file.lineCount + 1, `${file.path}: line ${line}`);
  assert(column >= 1 && file.offsetOf(line) + column - 1 <= file.text.length, `${file.path}:${line}: column ${column}`);
}

function checkLint(entries: readonly (readonly [string, MemoryEntry])[], agents: readonly string[]): void {
  const tree = new FileTree(new MemoryStore(entries), { root: ROOT, home: HOME });
  const { findings, prompts } = lintSession(new Session({ tree, config: {}, agents }));
  for (const { tokens } of prompts) assert(Number.isFinite(tokens.total), `${tokens.total} tokens`);
  for (const finding of findings) {
    const file = tree.read(resolveWritten(finding.path, ROOT, HOME));
    if (file) checkPlace(file, finding);
    assert(finding.endLine >= finding.line, `${finding.rule} ends before it starts`);
  }
}

const recordedCase = fc
  .constantFrom(
    ...readdirSync(RECORDED, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".json"))
      .sort(),
  )
  .noBias();

/** `cost` is roughly how slow one try is, so that a run can spread its time. */
export const PROPERTIES: Record<string, { cost: number; property: fc.IProperty<unknown> }> = {
  "Markdown blocks are in order, and hold their leaves": {
    cost: 2,
    property: fc.property(markdown, (content) => {
      const file = new TextFile("/a.md", content);
      let last = 0;
      for (const block of blocksOf(file)) {
        assert(last < block.first && block.first <= block.last && block.last <= file.lineCount);
        last = block.last;
        for (const { span } of leavesIn(file, [block]).leaves.get(block) ?? []) checkSpan(file, span);
      }
    }),
  },
  "imports point at an @": {
    cost: 1,
    property: fc.property(markdown, (content) => {
      const file = new TextFile("/a.md", content);
      for (const { at } of claudeMentions(file).mentions)
        assert.equal(content[file.offsetOf(at.line) + at.column - 1], "@");
      for (const { span, written } of geminiMentions(file).mentions)
        assert.equal(content.slice(...span), `@${written}`);
    }),
  },
  "the count of tokens equals js-tiktoken's": {
    cost: 1,
    property: fc.property(fc.oneof(text, fc.fullUnicodeString()), (content) => {
      assert.equal(countTokens(content), referenceTokens(content));
    }),
  },
  "a config edit sets its key, or says why not": {
    cost: 1,
    property: fc.property(
      fc.constantFrom(...Object.entries(CONFIGS)),
      fc.array(mutation, { maxLength: 2 }),
      fc.constantFrom(["a", "b"], ["d"], ["e", "f"], ["new", "key"], ["a", "c", 2]),
      fc.constantFrom(7, 'a"b', undefined),
      ([path, original], mutations, key, value) => {
        const parse = (content: string): ReturnType<typeof parseToml> =>
          path.endsWith(".toml")
            ? parseToml(new TextFile(path, content))
            : parseJson(new TextFile(path, content), JSON5);
        const before = mutations.reduce(mutate, original);
        let after: string;
        try {
          after = withKeySet(before, { path, key, value });
        } catch (error) {
          assert.match((error as Error).message, /^(?:has no place for|does not parse at) /);
          return;
        }
        const { node, fault } = parse(after);
        assert.equal(fault?.message, undefined, after);
        if (value !== undefined) assert.equal(node?.get(...key)?.value, value, after);
      },
    ),
  },
  "any frontmatter and Markdown can be linted": {
    cost: 50,
    property: fc.property(markdown, (content) => {
      const files = MARKDOWN_FILES.map((name) => [`${ROOT}/${name}`, content] as const);
      checkLint(
        [[`${ROOT}/.git`, { folder: true }], ...files],
        AGENTS.map(({ id }) => id),
      );
    }),
  },
  "a mutated recording can be linted": {
    cost: 50,
    property: fc.property(recordedCase, fc.array(mutation, { minLength: 1, maxLength: 3 }), (name, mutations) => {
      const recorded: Case = JSON.parse(readFileSync(`${RECORDED}/${name}`, "utf8"));
      const entries = entriesOf(recorded).map(
        ([path, entry]) => [path, typeof entry === "string" ? mutations.reduce(mutate, entry) : entry] as const,
      );
      checkLint(entries, [recorded.agent]);
    }),
  },
};
