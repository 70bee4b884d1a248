import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { lintSession } from "../../src/commands/lint.ts";
import { Session } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { absolute, linted, ROOT, sessionOf } from "../support/memory.ts";
import { fileChanges, repositories, withFiles } from "../support/repositories.ts";

const changeOf = (session: Session, path: string, text: string | null) =>
  new Map([
    [
      absolute(path),
      { before: session.tree.read(absolute(path))?.bytes ?? null, after: text === null ? null : Buffer.from(text) },
    ],
  ]);

function outcomeOf(session: Session) {
  const { findings, hidden, prompts } = session.analyze();
  const sent = prompts.map(({ agent, cwd, sources }) => [
    agent.id,
    cwd,
    sources.map(({ path, tokens, sentLines }) => [path, tokens, sentLines]),
  ]);
  return { findings, hidden, sent };
}

test("a session with changes equals a fresh run on the same bytes, and leaves the original as it was", () => {
  const property = fc.property(
    repositories,
    fc.array(fileChanges, { minLength: 1, maxLength: 3 }),
    (files, changes) => {
      const original = sessionOf(files);
      const changed = changes.reduce((session, [path, text]) => {
        session.analyze();
        return session.with(changeOf(session, path, text));
      }, original);
      // A folder outlives its last file, on disk as in memory.
      const folders = Object.keys(files)
        .concat(changes.map(([path]) => path))
        .flatMap((path) => path.match(/.+(?=\/)/) ?? []);
      const kept = Object.fromEntries(
        folders.filter((folder) => changed.tree.isFolder(absolute(folder))).map((folder) => [folder, { folder: true }]),
      );
      expect(outcomeOf(changed)).toEqual(outcomeOf(sessionOf({ ...kept, ...withFiles(files, changes) })));
      expect(outcomeOf(original)).toEqual(outcomeOf(sessionOf(files)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("the order of the rules changes nothing", () => {
  const orders = fc.shuffledSubarray([...RULES], { minLength: RULES.length });
  const property = fc.property(repositories, orders, (files, rules) => {
    expect(lintSession(sessionOf(files).but({ rules }))).toEqual(linted(files));
  });
  fc.assert(property, { seed: 2, numRuns: 6 });
});

test("what our limits left unchecked stays with the session that met it", () => {
  const names = Array.from({ length: 1100 }, (_, index) => `n/${index}.md`);
  const [long, short] = [names, names.slice(0, 3)].map((some) => some.map((name) => `@${name}\n`).join(""));
  const files = { "CLAUDE.md": "@index.md\n", ...Object.fromEntries(names.map((name) => [name, "Hi.\n"])) };
  const isUnchecked = (session: Session) => session.analyze().findings.some(({ rule }) => rule === "unchecked-file");

  const large = sessionOf({ ...files, "index.md": long });
  expect([large, large.with(changeOf(large, "index.md", short))].map(isUnchecked)).toEqual([true, false]);
  expect(isUnchecked(large.but({ rules: RULES.toReversed() }))).toBe(true);
  const small = sessionOf({ ...files, "index.md": short });
  expect([small.with(changeOf(small, "index.md", long)), small].map(isUnchecked)).toEqual([true, false]);
});

/** A monorepo whose store notes each folder that is listed and each file that is read. */
function watchedSession() {
  const files = new Map([
    [".git/HEAD", ""],
    [".codex/config.toml", ""],
    ["AGENTS.md", "Be brief.\n"],
  ]);
  for (let index = 0; index < 30; index++) files.set(`pkg/p${index}/${index < 3 ? "AGENTS.md" : "src/a.ts"}`, "Hi.\n");
  const store = new MemoryStore([...files].map(([path, text]) => [absolute(path), text]));
  const asked = [];
  const [list, read] = [store.list.bind(store), store.read.bind(store)];
  store.list = (folder) => {
    asked.push(`list ${folder}`);
    return list(folder);
  };
  store.read = (path) => {
    asked.push(`read ${path}`);
    return read(path);
  };
  const session = new Session({ tree: new FileTree(store, { root: ROOT }) });
  session.analyze();
  asked.length = 0;
  return { session, asked };
}

const EDITED = "pkg/p1/AGENTS.md";
const STEPS = {
  with: (session: Session, step: number) => session.with(changeOf(session, EDITED, `Edit ${step}.\n`)),
  forgetting: (session: Session) =>
    session.but({ tree: session.tree.over(session.tree.store.forgetting([absolute(EDITED)])) }),
};

test.each([
  ["with", []],
  ["forgetting", ["list /repo", "list /repo/pkg", "list /repo/pkg/p1", `read /repo/${EDITED}`]],
])("each of 40 calls of %s asks the store only about what changed", (name, expected) => {
  let { session, asked } = watchedSession();
  for (let step = 0; step < 40; step++) {
    session = STEPS[name](session, step);
    session.analyze();
    expect([...new Set(asked.splice(0))].sort()).toEqual(expected);
  }
});

test.each(["with", "forgetting"])("after 40 calls of %s the earlier sessions can be freed", async (name) => {
  setFlagsFromString("--expose-gc");
  let { session } = watchedSession();
  const earlier = [];
  for (let step = 0; step < 40; step++) {
    session = STEPS[name](session, step);
    earlier.push(
      [session, session.tree, session.tree.store, session.analyze().prompts[0]].map((part) => new WeakRef(part)),
    );
  }
  // A weak reference holds its target until the current task ends.
  await setImmediate();
  runInNewContext("gc")();
  const held = earlier.filter((parts) => parts.some((part) => part.deref()));
  expect(held.at(-1)[0].deref()).toBe(session);
  expect(held.length).toBeLessThan(4);
});
