import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/edits/compile.ts";
import { withTriedRemedies } from "../../src/fix/remedies.ts";
import { totalsOf } from "../../src/prompt/totals.ts";
import { type Files, lint, ROOT, sessionOf } from "../support/memory.ts";
import { repositories, withFiles } from "../support/repositories.ts";
import { lines, skills } from "../support/text.ts";

/** What a run from nothing shows, worked out without the code that makes the claims. */
function freshRun(files: Files) {
  const session = sessionOf(files);
  const { findings, prompts } = session.analyze();
  const losing = prompts.filter(({ sources }) =>
    sources.some(({ loss, path }) => loss?.lines.length && !session.policy.isIgnored(path)),
  );
  return {
    findings,
    losing: [...new Set(losing.map(({ cwd }) => cwd))],
    sizes: new Map(
      prompts.map((prompt) => [`${prompt.agent.id} ${session.tree.show(prompt.cwd)}`, totalsOf(prompt, ROOT).total]),
    ),
  };
}

/** A file that is skipped and one that is cut count as the same fault. */
const kindsOf = (findings) => findings.map(({ rule }) => rule.replace("skipped-file", "truncated-file")).sort();

/** Holds each tried remedy to a fresh run, and gives their number. */
function checkClaims(files: Files) {
  const session = sessionOf(files);
  const before = freshRun(files);
  const tried = withTriedRemedies(session, session.analyze().findings).flatMap(({ remedies }) =>
    remedies.filter(({ effect }) => effect),
  );
  const distinct = new Map(tried.map((remedy) => [JSON.stringify([remedy.edits, remedy.effect]), remedy]));
  for (const { edits, effect } of distinct.values()) {
    const changes = [...compile(session.tree, edits)].map(
      ([path, { after }]) => [session.tree.show(path), after] as const,
    );
    const after = freshRun(withFiles(files, changes));

    expect(kindsOf([...after.findings, ...effect.ended])).toEqual(kindsOf([...before.findings, ...effect.added]));
    expect(before.findings).toEqual(expect.arrayContaining(effect.ended.map((id) => expect.objectContaining(id))));
    expect(after.findings).toEqual(expect.arrayContaining(effect.added.map((id) => expect.objectContaining(id))));
    const saved = before.losing.filter((cwd) => !after.losing.includes(cwd));
    expect(effect.startFolders).toEqual({ losing: before.losing.length, saved: saved.length });
    const claimed = new Map(effect.tokens.map(({ agent, cwd, change }) => [`${agent} ${cwd}`, change]));
    for (const [key, size] of after.sizes) {
      if (before.sizes.has(key)) expect([key, claimed.get(key) ?? 0]).toEqual([key, size - before.sizes.get(key)]);
    }
  }
  return distinct.size;
}

test("every claim of a remedy equals a fresh lint of exactly its edits", () => {
  let checked = 0;
  const property = fc.property(repositories, (files) => {
    checked += checkClaims(files);
  });
  fc.assert(property, { seed: 3, numRuns: 15 });
  expect(checked).toBeGreaterThan(20);
});

const TWO_SECTIONS = `## A\n${lines(350, "a")}## B\n${lines(350, "b")}`;

test("a move that saves one start folder does not claim the one below it", () => {
  const files = {
    ".codex/config.toml": "",
    "AGENTS.md": "# Root\n",
    "a/AGENTS.md": TWO_SECTIONS,
    "a/b/AGENTS.md": lines(700),
  };
  const { help } = lint(files).findings.find(({ path }) => path === "a/AGENTS.md");
  expect(help).toContain("saves 1 of the 2 start folders");
  expect(checkClaims(files)).toBe(2);
});

test("a move beside a full skill listing brings no new error", () => {
  const files = {
    ".codex/config.toml": "[skills]\nmax_context_tokens = 84\n",
    "AGENTS.md": TWO_SECTIONS,
    ...skills(".agents/skills", 4, "Ships"),
  };
  const [move] = lint(files).findings.find(({ rule }) => rule === "truncated-file").remedies;
  expect(move.effect.ended.map(({ rule }) => rule)).toContain("truncated-file");
  expect(move.effect.added).toEqual([]);
  expect(checkClaims(files)).toBeGreaterThan(1);
});
