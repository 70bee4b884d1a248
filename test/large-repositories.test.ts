import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pathsMatcher } from "../src/agents/claude-code/instructions/patterns.ts";
import { LIMITS } from "../src/base/limits.ts";
import { lintSession } from "../src/commands/lint.ts";
import { gitignoreMatcher, isIgnored } from "../src/files/ignore-files.ts";
import { TextFile } from "../src/files/text-file.ts";
import { planFixes } from "../src/fix/plan.ts";
import { helpOf } from "../src/reporters/wording.ts";
import { briefly, lint, report, sessionOf } from "./support/memory.ts";
import { SECTION, TITLE } from "./support/optimize.ts";
import { skill } from "./support/text.ts";

const many = (length: number, entryOf: (index: number) => [string, unknown]) =>
  Object.fromEntries(Array.from({ length }, (_, index) => entryOf(index)));

describe("the quick test before a matcher changes no answer", () => {
  const word = fc.constantFrom("a", "b.c", "dist", "é", "x y", ".d", "a~");
  const path = fc.array(word, { minLength: 1, maxLength: 4 }).map((names) => names.join("/"));
  const piece = fc.oneof(word, fc.constantFrom("*", "**", "/", "/", "?", "[a-c]", "[!a]", "\\ ", " ", "!"));
  const patterns = fc.array(
    fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join("")),
    { minLength: 1, maxLength: 6 },
  );
  const SEEDED = { seed: 1, numRuns: 3000 };

  test("for a .gitignore", () => {
    fc.assert(
      fc.property(patterns, path, fc.constantFrom("", "/"), (lines, name, end) => {
        const file = new TextFile("/r/.gitignore", lines.join("\n"));
        expect(isIgnored(`/r/${name}${end}`, [{ prefix: "/r/", file }])).toBe(
          gitignoreMatcher(lines).ignores(name + end),
        );
      }),
      SEEDED,
    );
  });

  test.each([
    ["\uFEFFpkg\n", true],
    ["dist\n\uFEFFpkg\n", false],
  ])("for a BOM in %j, which git drops only from the first line", (text, expected) => {
    expect(isIgnored("/r/pkg/", [{ prefix: "/r/", file: new TextFile("/r/.gitignore", text) }])).toBe(expected);
  });

  test("for a scoped rule", () => {
    fc.assert(
      fc.property(patterns, path, (lines, name) => {
        const matcher = gitignoreMatcher(lines.map((line) => line.trim().replace(/\/\*\*$/, "")).filter(Boolean));
        expect(pathsMatcher(lines, "/r")(`/r/${name}`)).toBe(matcher.ignores(name));
      }),
      SEEDED,
    );
  });
});

describe("a mention among markup", () => {
  const sent = (text: string) =>
    report(
      { "CLAUDE.md": text, README: "Read me.\n", "acme/ui": "Use it.\n" },
      { agents: ["claude-code"] },
    ).prompts[0].sources.flatMap(({ path }) => path ?? []);

  test.each([
    ["See **@README** first.\n", "README"],
    ["| *Guide* | @acme/ui |\n", "acme/ui"],
  ])("imports a file that has no ending: %j", (text, path) => {
    expect(sent(text)).toEqual(["CLAUDE.md", path]);
  });

  test("that names no file is still a broken import if it looks like one", () => {
    expect(briefly({ "CLAUDE.md": "Read **@guide.md** and ask *@ops* about @scope/pkg.\n" })).toEqual([
      "CLAUDE.md:1 warning broken-import",
    ]);
  });

  test("that cannot be an import never reaches the parser, and so none of its limits", () => {
    expect(
      briefly({ "CLAUDE.md": `Ask @ops about @scope/pkg ${"*b* ".repeat(LIMITS.markdownMarks)}\n` }).join(),
    ).not.toContain("unchecked-file");
  });
});

test("a run ends at its limit on reading, and says what to do", () => {
  const large = Buffer.alloc(LIMITS.fileBytes, "Be brief. ");
  const files = many(1 + LIMITS.runBytes / LIMITS.fileBytes, (index) => [`p${index}/AGENTS.md`, large]);
  expect(() => lint(files, { agents: ["codex"] })).toThrow(
    /limit of 64 MiB of the agents' files, at p\d\/AGENTS.md.*--root/,
  );
});

test("a quick run on many start folders claims only the tokens that a raised limit adds, as a trial would", () => {
  const files = {
    "AGENTS.md": TITLE + SECTION.table("Modules", 34_000),
    ...many(60, (index) => [`p${index}/AGENTS.md`, `Rule ${index}.\n`]),
  };
  const [quick, full] = [true, false].map(
    (isQuick) => lintSession(sessionOf(files, { agents: ["codex"] }), { isQuick }).findings[0],
  );
  expect(quick.remedies.map(({ effect }) => effect)).toEqual([undefined, undefined]);
  expect(helpOf(quick)).toMatch(/Run "agent-budget optimize".* Or set .* That adds up to [\d,]+ tokens to a request\./);
  expect(quick.remedies[1].tokens).toEqual(full.remedies[1].effect.tokens);
});

test("many fixes that each do harm are given up together, and those before them are made", () => {
  const files = {
    ".codex/config.toml": "[skills]\nmax_context_tokens = 900\n",
    ...many(120, (index) => [`.agents/skills/s${index}/SKILL.md`, `\uFEFF${skill(`s${index}`)}`]),
  };
  const { applied, dropped } = planFixes(sessionOf(files, { agents: ["codex"] }));
  expect(applied.length).toBeGreaterThan(0);
  expect(applied.length + dropped.length).toBe(120);
  expect(dropped.at(-1).because).toMatch(/^when it is made with \d+ others, its fix would/);
});
