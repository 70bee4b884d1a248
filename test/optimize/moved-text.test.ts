import { describe, expect, test } from "vitest";
import { briefly, report } from "../support/memory.ts";
import { optimized, SECTION, TITLE } from "../support/optimize.ts";
import { skill, skills } from "../support/text.ts";

const { prose, table } = SECTION;
const CODEX = { agents: ["codex"] };
const BIG = table("Modules", 34_000);
const MOVED = "docs/agents/modules.md";
const withBig = (extra = "", files = {}, options = {}) =>
  optimized({ "AGENTS.md": TITLE + BIG + extra, ...files }, { ...CODEX, ...options });

test("the section arrives whole in its new file, and its heading stays as a link", () => {
  const { files } = withBig("---\n\n## Next\n");
  expect(files[MOVED]).toBe(BIG.replace(/\n$/, ""));
  expect(files["AGENTS.md"]).toBe(`${TITLE}## [Modules](${MOVED})\n\n---\n\n## Next\n`);
});

test("Windows line ends, a byte order mark and a missing last line end are kept", () => {
  const text = `\uFEFF${TITLE}${BIG}`.trimEnd().replaceAll("\n", "\r\n");
  const { files } = optimized({ "AGENTS.md": text }, CODEX);
  expect(files["AGENTS.md"]).toBe(`\uFEFF${TITLE.replaceAll("\n", "\r\n")}## [Modules](${MOVED})`);
  expect(files[MOVED]).not.toMatch(/[^\r]\n/);
});

test.each([
  ["[a](src/a.ts)", "[a](../../src/a.ts)"],
  ["![b](./my%20logo.png?raw=1 'Logo')", "![b](../../my%20logo.png?raw=1 'Logo')"],
  ["[c](src/)", "[c](../../src/)"],
  ["[top](#project)", "[top](../../AGENTS.md#project)"],
  ["[own](#modules)", "[own](#modules)"],
  ['<img src="src/a.ts">', '<img src="../../src/a.ts">'],
  ["See @src/a.ts.", "See @../../src/a.ts."],
  ["[d](/src/a.ts) [e](https://example.com/a) `[f](src/a.ts)` @someone", undefined],
])("in moved text, %s still works", (written, expected = written) => {
  const { files } = withBig(`${written}\n`, { "src/a.ts": "", "my logo.png": "" });
  expect(files[MOVED].split("\n").at(-2)).toBe(expected);
});

test.each([
  ["## 🚀 API `v[2]` [beta]", "🚀 API `v[2]` \\[beta\\]"],
  ["## [Guide](guide.md) ##", "Guide"],
  ['## <a id="x"></a>See <https://example.com>', "See https://example.com"],
  ["## Drive C:\\", "Drive C:\\\\"],
  ["Underlined\n---", "Underlined"],
])("the heading %j stays as one working link", (heading, words) => {
  const { files, moves } = optimized({ "AGENTS.md": TITLE + BIG.replace("## Modules", heading) }, CODEX);
  expect(files["AGENTS.md"]).toBe(`${TITLE}## [${words}](${moves[0].to})\n\n`);
});

test("a link to a heading with emphasis follows it", () => {
  const { files } = withBig("### An _old_ my_name\n\nText.\n\n## Next\n\nSee [it](#an-old-my_name).\n");
  expect(files["AGENTS.md"]).toContain(`(${MOVED}#an-old-my_name)`);
});

test("the plan names a file that no longer loads because its import moves", () => {
  const others = { "CLAUDE.md": "@AGENTS.md\n", "guide.md": "A guide.\n" };
  expect(withBig("See @guide.md\n", others, { agents: ["codex", "claude-code"] }).notes).toEqual([
    "An import moves with its section, so guide.md will arrive only on demand too.",
  ]);
});

test("a link's definition that stays is copied along", () => {
  const { files } = withBig("See [the guide][g].\n\n[g]: guide.md\n", { "guide.md": "" });
  expect(files[MOVED]).toMatch(/\[g\]: <\.\.\/\.\.\/guide\.md>\n$/);
  expect(files["AGENTS.md"]).toContain("[g]: guide.md");
});

test("links into moved text follow it, from any file", () => {
  const extra =
    "### Usage\n\nOf modules.\n\n## Other\n\n### Usage\n\nSee [one](#usage), [two](#usage-1) and [all](#modules).\n";
  const { files, relinked } = withBig(extra, {
    "docs/a.md": "[one](../AGENTS.md#usage) [two](../AGENTS.md#usage-1)\n",
  });
  expect(files["AGENTS.md"]).toContain(`See [one](${MOVED}#usage), [two](#usage) and [all](#modules).`);
  expect(files["docs/a.md"]).toBe("[one](agents/modules.md#usage) [two](../AGENTS.md#usage)\n");
  expect(relinked).toEqual(["docs/a.md"]);
});

describe("the new file", () => {
  test.each([
    ["overwrites none, in any letter case", { "docs/agents/Modules.md": "Mine." }, "docs/agents/modules-2.md"],
    ["is not where git would ignore it", { ".gitignore": "docs\n" }, "agent-docs/modules.md"],
    ["is not under a file", { docs: "A file." }, "agent-docs/modules.md"],
  ])("%s", (_, files, to) => expect(withBig("", files).moves[0].to).toBe(to));

  test("is not where an agent would load it again", () => {
    const { moves } = withBig(
      "",
      { "opencode.json": { instructions: ["docs/**/*.md"] } },
      { agents: ["codex", "opencode"] },
    );
    expect(moves[0].to).toBe("agent-docs/modules.md");
  });

  test.each([
    ["Agents", "agents-notes"],
    ["3. Data/model (old)", "data-model"],
    ["模块索引", "模块索引"],
    ["../../x", "x"],
    ["!!!", "section"],
  ])("for the heading %j is %s.md", (heading, name) => {
    const { moves } = optimized({ "AGENTS.md": TITLE + BIG.replace("## Modules", `## ${heading}`) }, CODEX);
    expect(moves[0].to).toBe(`docs/agents/${name}.md`);
  });

  test("lies above the agent's own folder", () => {
    const { files } = optimized({ ".claude/rules/big.md": TITLE + BIG }, { target: 500 });
    expect(files[".claude/rules/big.md"]).toContain(`(../../${MOVED})`);
  });

  test("never takes git-ignored text where git would see it", () => {
    const files = { ".gitignore": "AGENTS.override.md\n", "AGENTS.override.md": TITLE + BIG };
    expect(optimized(files, CODEX)).toMatchObject({
      moves: [],
      notes: [expect.stringContaining("Add agent-docs/ to .gitignore")],
    });
    const { moves } = optimized({ ...files, ".gitignore": "AGENTS.override.md\nagent-docs/\n" }, CODEX);
    expect(moves[0].to).toBe("agent-docs/modules.md");
  });
});

test("a file with two names is edited once", () => {
  const { moves, files } = withBig(
    "",
    { "CLAUDE.md": { link: "AGENTS.md" } },
    { agents: ["codex", "claude-code"], target: 500 },
  );
  expect(moves).toMatchObject([{ path: "AGENTS.md" }]);
  expect(files["CLAUDE.md"]).toEqual({ link: "AGENTS.md" });
});

describe("to skills", () => {
  const listed = (files, agent: string) =>
    report(files, { agents: [agent] })
      .prompts[0].sources.filter((source) => source.path && source.listed)
      .map(({ path }) => path);

  test("agents that share a folder get one skill", () => {
    const { files } = withBig("", {}, { to: "skills", agents: ["codex", "gemini-cli"] });
    expect(Object.keys(files)).toEqual(["AGENTS.md", ".agents/skills/modules/SKILL.md"]);
    expect(listed(files, "gemini-cli")).toEqual([".agents/skills/modules/SKILL.md"]);
  });

  test("each of the others lists one that links to it", () => {
    const agents = ["codex", "claude-code", "opencode"];
    const { files } = withBig("", { "CLAUDE.md": "@AGENTS.md\n" }, { to: "skills", agents });
    expect(agents.map((agent) => listed(files, agent).length)).toEqual([1, 1, 1]);
    expect(files[".claude/skills/modules/SKILL.md"]).toContain("(../../../.agents/skills/modules/SKILL.md)");
    expect(briefly(files, { agents })).toEqual([]);
  });

  test("a name that a skill has is not taken", () => {
    const { moves } = withBig("", { ".agents/skills/other/SKILL.md": skill("modules") }, { to: "skills" });
    expect(moves[0].to).toBe(".agents/skills/modules-2/SKILL.md");
  });

  test("a full listing sends the sections to plain files", () => {
    const files = { ".codex/config.toml": "skills.max_context_tokens = 84\n", ...skills(".agents/skills", 4) };
    expect(withBig("", files, { to: "skills" })).toMatchObject({
      moves: [{ to: MOVED }],
      notes: [expect.stringContaining("no room")],
    });
  });

  test("so does an agent without skills", () => {
    const config = { customAgents: { bot: { files: ["prompt.md"], fileLimit: 4000 } } };
    const { moves, notes } = optimized({ "prompt.md": TITLE + prose("Modules", 5000) }, { config, to: "skills" });
    expect([moves[0].to, notes]).toEqual([MOVED, [expect.stringContaining("no agent would list them")]]);
  });
});
