import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { declareAgent } from "../../src/agents/declared/index.ts";
import { absolute } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";
import { skill } from "../support/text.ts";

const agentOf = (parts, basis = "recorded") =>
  declareAgent({ id: "bot", name: "Bot", known: { basis, version: "1.0" }, marks: [".bot/"], parts });

function started(parts, files, cwd = ".", options = {}) {
  const context = contextOf(files, options);
  const [prompt] = agentOf(parts).model(context, absolute(cwd)).prompts;
  const { show } = context.tree;
  return {
    ...prompt,
    paths: prompt.sources.map(({ path }) => show(path)),
    texts: prompt.sources.map(({ text }) => text),
    hidden: prompt.passedOver.map(({ path }) => show(path)),
  };
}

describe("where files are looked for", () => {
  const files = { "A.md": "1", "B.md": "2", "p/B.md": "3", "p/q/A.md": "4", "~/A.md": "5" };
  test.each([
    [{ in: "git-root-to-cwd", names: ["A.md", "B.md"] }, ["A.md", "B.md", "p/B.md"], []],
    [{ in: "cwd-to-git-root", names: [["A.md", "B.md"]] }, ["p/B.md", "A.md"], ["B.md"]],
    [{ in: "cwd-to-git-root", names: ["B.md"], isFirstOnly: true }, ["p/B.md"], ["B.md"]],
    [{ in: "disk-to-cwd", names: ["B.md"] }, ["B.md", "p/B.md"], []],
    [{ in: "home", names: ["A.md"] }, ["~/A.md"], []],
  ])("%j", (place, paths, hidden) => {
    expect(started([{ files: { places: [place] } }], files, "p", { user: true })).toMatchObject({ paths, hidden });
  });

  test("a start folder is the one that a file speaks for, and an editor has none", () => {
    const agentIn = (folders) => agentOf([{ files: { places: [{ in: folders, names: ["A.md", ".bot/A.md"] }] } }]);
    expect(agentIn("cwd").startFolders(contextOf({ "p/.bot/A.md": "" }))).toEqual([absolute("p")]);
    expect(agentIn("root").startFolders).toBeUndefined();
  });

  test("a nested file waits for a read, and only below the start folder", () => {
    const parts = [
      { files: { places: [{ in: "cwd", names: ["B.md"] }] } },
      { nested: { places: [{ names: ["A.md"] }] } },
    ];
    const { paths, sources } = started(parts, files, "p");
    expect(paths).toEqual(["p/B.md", "p/q/A.md"]);
    expect(sources[1].trigger.when).toBe("a file under p/q is read");
  });
});

describe("cuts", () => {
  const group = (sharedCap, more = {}) => [
    { files: { places: [{ in: "cwd", names: ["a", "b", "c"] }], sharedCap, ...more } },
  ];
  const files = { a: "aa\naa\n", b: "bb\nbb\nbb\n", c: "c\n" };
  test.each([
    [{ keeps: "head" }, ["aa\naa\n", "bb\nb", ""]],
    [{ keeps: "head", reserve: 2 }, ["aa\naa\n", "bb", ""]],
    [{ keeps: "head", least: 4 }, ["aa\naa\n", "", ""]],
    [{ keeps: "head-lines" }, ["aa\naa\n", "bb\n", ""]],
    [{ keeps: "head-and-tail", head: 0.3, tail: 0.5 }, ["aa\n", "bb\n", "c\n"]],
    [{ keeps: "files-that-fit" }, ["aa\naa\n", "", "c\n"]],
    [{ keeps: "smallest-files" }, ["aa\naa\n", "", "c\n"]],
  ])("%j", (cut, texts) => {
    const prompt = started(group({ limit: 10, unit: "bytes", cut }), files);
    expect(prompt).toMatchObject({ texts, budgets: [{ limit: 10, wanted: 17 }] });
  });

  test("a wrapper counts towards the cap", () => {
    const parts = group({ limit: 10, unit: "bytes", cut: { keeps: "head" } }, { wrapper: { tokens: 1, before: 7 } });
    expect(started(parts, files).texts).toEqual(["aa\n", "", ""]);
  });

  test("frontmatter that is dropped anyway is no loss", () => {
    const parts = group({ limit: 4, unit: "bytes", cut: { keeps: "head" } }, { dropsFrontmatter: true });
    expect(started(parts, { a: "---\nk: v\n---\none\ntwo\n" }).sources[0].loss.lines).toEqual([[5, 5]]);
  });

  test("head and tail are those of the joined text, in whole characters", () => {
    const text = fc.stringOf(fc.constantFrom("a", "b", "😀", "漢", "\n"), { maxLength: 30 });
    const property = fc.property(text, text, fc.integer({ min: 4, max: 40 }), (a, b, limit) => {
      const cut = { keeps: "head-and-tail", head: 0.5, tail: 0.25 };
      const all = [...(a + b)];
      const kept = all.length <= limit ? all : [...all.slice(0, limit >> 1), ...all.slice(-(limit >> 2))];
      expect(started(group({ limit, unit: "chars", cut }), { a, b }).texts.join("")).toBe(kept.join(""));
    });
    fc.assert(property, { numRuns: 50 });
  });
});

test("a listing charges names first, then each description that fits", () => {
  const skills = {
    roots: [{ in: "root", paths: ["s"] }],
    maxDepth: 1,
    listingCap: { limit: 12, unit: "utf16", builtin: 2 },
  };
  const files = { "s/a/SKILL.md": skill("a", "Far too long."), "s/b/SKILL.md": skill("b", "Short.") };
  expect(started([{ skills }], files)).toMatchObject({ texts: ["a", "b: Short."], budgets: [{ wanted: 27 }] });
});

test("start folders share what they have in common", () => {
  const agent = agentOf([{ files: { places: [{ in: "git-root-to-cwd", names: ["A.md"] }] } }]);
  const context = contextOf({ "A.md": "1", "p/A.md": "2" });
  const [root, below] = [".", "p"].map((cwd) => agent.model(context, absolute(cwd)).prompts[0].sources[0]);
  expect(below).toBe(root);
});

test.each([
  ["recorded", undefined],
  ["source", "warning"],
  ["docs", "warning"],
])("how an agent is known (%s) caps what a quirk reports", (basis, maxSeverity) => {
  const quirk = (_, { sources }) => ({ passedOver: [{ path: sources[0].name, reason: "invalid", because: "" }] });
  const { prompts } = agentOf([{ builtin: "tools", tokens: 5 }, quirk], basis).model(contextOf({}), absolute("."));
  expect(prompts[0].passedOver.map((passed) => [passed.path, passed.maxSeverity])).toEqual([["tools", maxSeverity]]);
});
