import fc from "fast-check";
import { expect, test } from "vitest";
import { customAgents } from "../../src/agents/custom/index.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { briefly, lint, ROOT, sessionOf } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";

const configOf = (bot, rest = {}) => ({ config: { customAgents: { bot }, ...rest } });

function modelled(files, options) {
  const { config } = sessionOf(files, options);
  const { prompts, problems } = customAgents(config.customAgents)[0].model(contextOf(files, options), ROOT);
  return { ...prompts[0], problems };
}

const sent = (files, bot) => modelled(files, configOf(bot)).sources.map(({ text }) => text);

test("files load by pattern and then by path, each once", () => {
  const files = { "p/a.md": "a", "p/b.md": "b", "p/z.md": "z", "p/link.md": { link: "a.md" }, "p/[x].txt": "x" };
  expect(sent(files, { files: ["./p/z.md", "/p/*.md", "p\\a.md"] })).toEqual(["z", "a", "b"]);
  expect(sent(files, { files: ["p/", "!p/b.md"] })).toEqual(["x", "a", "z"]);
  expect(sent(files, { files: ["p/[x].txt"] })).toEqual(["x"]);
});

test.each([
  [{ fileLimit: 2 }, ["a😀", "cd"]],
  [{ unit: "bytes", fileLimit: 4 }, ["a", "cde"]],
  [{ unit: "bytes", totalLimit: 4 }, ["a", ""]],
  [{ fileLimit: 2, totalLimit: 3 }, ["a😀", "c"]],
  [{ totalLimit: 6 }, ["a😀b", "cde"]],
])("%j keeps %j", (limits, kept) => {
  expect(sent({ "1.md": "a😀b", "2.md": "cde" }, { files: ["*.md"], ...limits })).toEqual(kept);
});

test("no limit is passed, and what arrives is a head of whole characters", () => {
  const sizes = { chars: (text) => [...text].length, bytes: (text) => Buffer.byteLength(text), tokens: countTokens };
  const piece = fc.oneof(fc.fullUnicode(), fc.constantFrom("word", " ", "\r\n", "漢字", "😀", "\uFEFF"));
  const texts = fc.array(fc.stringOf(piece, { maxLength: 40, size: "max" }), { minLength: 1, maxLength: 5 });
  const limit = fc.integer({ min: 1, max: 120 });
  const units = fc.constantFrom("chars", "bytes", "tokens");
  const property = fc.property(texts, units, limit, limit, (contents, unit, fileLimit, totalLimit) => {
    const files = Object.fromEntries(contents.map((text, index) => [`${index}.md`, text]));
    const heads = sent(files, { files: ["*.md"], unit, fileLimit, totalLimit });
    const size = sizes[unit];
    let left = totalLimit;
    for (const [index, head] of heads.entries()) {
      expect([...head]).toEqual([...contents[index]].slice(0, [...head].length));
      expect(size(head)).toBeLessThanOrEqual(Math.min(fileLimit, left));
      if (index === 0 && size(contents[0]) <= Math.min(fileLimit, left)) expect(head).toBe(contents[0]);
      left -= size(head);
    }
    expect(heads).toHaveLength(contents.length);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a cut is an error whose way out names our config", () => {
  const files = { "a.md": "one\ntwo\n", "b.md": "three\n" };
  const options = configOf({ files: ["*.md"], totalLimit: 5, builtinTokens: 100 });
  expect(briefly(files, options)).toEqual(["b.md:1 error skipped-file", "a.md:2 error truncated-file"]);
  const { findings, prompts } = lint(files, options);
  expect(findings[0].help).toContain("set customAgents.bot.totalLimit to 17 in agent-budget.config.json");
  expect(prompts[0]).toMatchObject({ agent: "custom:bot", tokens: { builtin: 100 } });
});

test("a limit in package.json is moved there", () => {
  const files = { "a.md": "a", "package.json": { agentBudget: configOf({ files: ["a.md"], fileLimit: 5 }).config } };
  expect(modelled(files, {}).budgets[0].raisedBy?.target).toEqual({
    path: "/repo/package.json",
    key: ["agentBudget", "customAgents", "bot", "fileLimit"],
  });
});

test("a pattern that matches nothing is a problem at its line, unless we could not look", () => {
  const files = { "a.md": "a", "out.md": { link: "/elsewhere/out.md" } };
  const { problems, notCounted } = modelled(files, configOf({ files: ["a.md", "a.*", "gone/*", "~/p.md", "out.md"] }));
  expect(problems.map(({ kind, at }) => [kind, at.line])).toEqual([["ignored-setting", 7]]);
  expect(notCounted.slice(1)).toEqual(["~/p.md (outside the repository)", "out.md (it links outside the repository)"]);
});

test("cache rules apply", () => {
  const files = { "a.md": `Generated at 2026-12-01T10:00:00Z\n\n${"Keep answers short.\n".repeat(600)}` };
  expect(briefly(files, configOf({ files: ["a.md"] }))).toEqual(["a.md:1 warning volatile-content"]);
});

test("it is on beside other agents, unless --agent says otherwise", () => {
  const ids = (rest, agents = []) =>
    lint({ "AGENTS.md": "Hi" }, { ...configOf({ files: ["*.md"] }, rest), agents }).prompts.map(({ agent }) => agent);
  expect(ids({})).toEqual(["codex", "custom:bot"]);
  expect(ids({ agents: { codex: true } })).toEqual(["codex", "custom:bot"]);
  expect(ids({}, ["codex"])).toEqual(["codex"]);
  expect(ids({}, ["custom:bot"])).toEqual(["custom:bot"]);
  expect(() => ids({}, ["custom:bat"])).toThrow('Did you mean "custom:bot"?');
});

test.each([
  [{ bot: {} }, 'needs the key "files"'],
  [{ bot: { files: [] } }, "customAgents.bot.files must"],
  [{ bot: { files: ["a"], unit: "char" } }, 'Did you mean "chars"?'],
  [{ bot: { files: ["a"], fileLimit: 0 } }, "fileLimit must be >= 1"],
  [{ bot: { files: ["*a".repeat(9)] } }, "too complex"],
  [{ "bot@2": { files: ["a"] } }, "needs a name made of"],
])("%j is refused", (described, message) => {
  expect(() => lint({}, { config: { customAgents: described } })).toThrow(message);
});
