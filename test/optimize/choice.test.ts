import { describe, expect, test } from "vitest";
import { briefly, lint } from "../support/memory.ts";
import { optimized, SECTION, TITLE } from "../support/optimize.ts";
import { skills } from "../support/text.ts";

const { prose, table, orders } = SECTION;
const CODEX = { agents: ["codex"] };
const KEEP = "<!-- agent-budget-keep -->";
const headingsOf = (text: string, options = {}) =>
  optimized({ "AGENTS.md": TITLE + text }, { ...CODEX, ...options }).headings;

describe("what goes first", () => {
  const commands = `## Build & Test\n\n\`\`\`sh\nnpm test\n\`\`\`\n\n${prose("x", 9000).slice(6)}`;
  const index = `## Task router\n\n${Array.from({ length: 180 }, (_, n) => `| Task number ${n} of this kind | guides/g${n}.md |\n`).join("")}\n`;
  test.each([
    ["standing orders", orders("Habits", 9000)],
    ["orders in Chinese", orders("习惯", 9000, "必须")],
    ["one order among explanation", `${prose("Habits", 9000)}You must sign each commit.\n\n`],
    ["the agent's role", prose("Your role", 9000)],
    ["build and test commands", commands],
    ["an index of other files", index],
  ])("a larger explanation goes before %s", (_, section) => {
    expect(headingsOf(section + prose("Design", 25_000))).toEqual(["Design"]);
  });

  test("a table goes before explanation", () => {
    const { moves } = optimized({ "AGENTS.md": TITLE + prose("Design", 17_000) + table("Modules", 18_000) }, CODEX);
    expect(moves).toMatchObject([{ heading: "Modules", to: "docs/agents/modules.md", reason: "a table" }]);
  });

  test("one large section with a rule goes before many short explanations", () => {
    const short = ["A", "B", "C", "D", "E", "F"].map((name) => prose(name, 1000)).join("");
    const large = `${prose("Toggles", 5000)}You must guard the call.\n\n`;
    expect(headingsOf(orders("Habits", 22_500) + short + large)).toEqual(["Toggles"]);
  });

  test("a long introduction goes only where nothing else frees enough", () => {
    const introduction = (bytes: number) => prose("About", bytes).replace(/.*\n\n/, "");
    expect(headingsOf(introduction(9000) + orders("Habits", 25_000))).toEqual(["Habits"]);
    expect(headingsOf(introduction(35_000) + prose("Design", 1000))).toEqual(["More on Project"]);
  });

  test("a test command after cd is a test command", () => {
    const section = `${prose("Run a single test", 9000)}\`\`\`sh\ncd api && python -m pytest a.py\n\`\`\`\n\n`;
    expect(headingsOf(section + prose("Design", 25_000))).toEqual(["Design"]);
  });

  test("the opening section goes last", () => {
    const { headings } = optimized({ "AGENTS.md": prose("About", 9000) + prose("Design", 25_000) }, CODEX);
    expect(headings).toEqual(["Design"]);
  });

  test("orders go where nothing else frees enough, and the reason says so", () => {
    const { moves } = optimized({ "AGENTS.md": TITLE + orders("Habits", 40_000) + table("Modules", 1000) }, CODEX);
    expect(moves).toMatchObject([{ heading: "Habits", reason: "standing orders; nothing else frees enough" }]);
  });

  test("a subsection goes where its section is too much", () => {
    expect(headingsOf(prose("Design", 27_000) + prose("Storage", 7000, "###"))).toEqual(["Storage"]);
  });

  test("a section that OpenClaw sends again after compaction goes last", () => {
    const config = { agents: { defaults: { workspace: ".", compaction: { postCompactionSections: ["Routine"] } } } };
    const files = { "openclaw.json": config, "AGENTS.md": TITLE + prose("Routine", 5000) + prose("Design", 16_000) };
    expect(optimized(files).headings).toEqual(["Design"]);
  });

  test("one move from the root serves all packages", () => {
    const packages = Object.fromEntries(
      ["a", "b", "c"].map((name) => [`${name}/AGENTS.md`, TITLE + table(name, 14_000)]),
    );
    const { moves, before, after } = optimized({ "AGENTS.md": TITLE + table("Modules", 20_000), ...packages }, CODEX);
    expect(moves.map(({ path }) => path)).toEqual(["AGENTS.md"]);
    expect([before.startFolders, after.startFolders]).toEqual([
      { all: 4, losing: 3 },
      { all: 4, losing: 0 },
    ]);
  });
});

describe("a file that has only a title", () => {
  const body = (section: string) => section.replace(/.*\n\n/, "");
  const text = `${TITLE}**Flow**:\n\n${body(prose("Flow", 17_000))}**Routers:**\n\n${body(table("Routers", 18_000))}`;

  test("is divided at its bold labels", () => {
    const { files, headings } = optimized({ "AGENTS.md": text }, CODEX);
    expect(headings).toEqual(["Routers"]);
    expect(files["AGENTS.md"]).toMatch(/fits\.+\n\n- \[Routers\]\(docs\/agents\/routers\.md\)\n\n$/);
    expect(files["docs/agents/routers.md"]).toMatch(/^\*\*Routers:\*\*\n/);
  });

  test("keeps a label that is asked for", () => {
    expect(optimized({ "AGENTS.md": text }, { ...CODEX, keep: ["Routers"] }).headings).toEqual(["Flow"]);
  });

  test("sheds its body before the root gives up its commands", () => {
    const root = `${TITLE}${prose("Build", 16_000)}Run \`npm test\`.\n`;
    const { moves } = optimized({ "AGENTS.md": root, "api/AGENTS.md": TITLE + body(prose("Flow", 20_000)) }, CODEX);
    expect(moves).toMatchObject([{ path: "api/AGENTS.md", line: 5, heading: "More on Project" }]);
  });
});

describe("what never moves", () => {
  const rest = prose("Design", 20_000);
  test.each([
    ["a marked section", table("Modules", 15_000).replace("\n", `\n${KEEP}\n`)],
    ["a subsection of one", `## Parts\n${KEEP}\n\n${table("Modules", 15_000, "###")}`],
    ["another tool's block", `<!-- BEGIN tool -->\n${table("Modules", 15_000)}<!-- END tool -->\n\n`],
    ["half of a pair of tags", `## Intro\n\n<details>\n\n${table("Modules", 15_000)}</details>\n\n`],
    ["a footnote's use", `## Notes\n\n[^a]: The note.\n\n${table("Modules", 15_000)}See this.[^a]\n\n`],
  ])("%s", (_, section) => expect(headingsOf(section + rest)).toEqual(["Design"]));

  test("a section named by keep, in any letter case", () => {
    expect(headingsOf(table("Modules", 15_000) + rest, { keep: ["## modules"] })).toEqual(["Design"]);
  });

  test("a misspelt heading is refused", () => {
    expect(() => headingsOf(table("Modules", 15_000) + rest, { keep: ["Moduls"] })).toThrow('Did you mean "modules"?');
  });

  test("a mark inside code keeps nothing", () => {
    expect(headingsOf(`${table("Modules", 15_000)}Write \`${KEEP}\`.\n\n${rest}`)).toEqual(["Modules"]);
  });

  test("a generated file", () => {
    const text = `<!-- Generated by a tool. Do not edit. -->\n${TITLE}${table("Modules", 40_000)}`;
    expect(optimized({ "AGENTS.md": text }, CODEX)).toMatchObject({
      moves: [],
      left: [{ rule: "truncated-file" }],
      notes: ["Nothing moves out of AGENTS.md, since it says that a tool generates it."],
    });
  });
});

describe("what it aims for", () => {
  const text = TITLE + table("Modules", 3000) + table("Events", 3000) + orders("Habits", 27_000);

  test("room below the warning, not a bare fit", () => {
    const { files, headings } = optimized({ "AGENTS.md": text }, CODEX);
    expect(headings).toEqual(["Modules", "Events"]);
    expect(briefly(files, CODEX)).toEqual([]);
  });

  test("a bare fit where the warning is off", () => {
    const config = { rules: { "near-limit": "off" } };
    expect(optimized({ "AGENTS.md": text }, { ...CODEX, config }).moves).toHaveLength(1);
  });

  test.each([
    ["a target", { target: 1000 }],
    ["a target, though the rule for budgets is off", { target: 1000, config: { rules: { "over-budget": "off" } } }],
    ["budget.project", { config: { budget: { project: 1000 } } }],
    ["budget.file", { config: { budget: { file: 1000 } } }],
  ])("%s", (_, options) => {
    const files = { "CLAUDE.md": TITLE + table("Modules", 6000) + orders("Habits", 2000) };
    const { before, after, headings, left } = optimized(files, options);
    expect([headings, left]).toEqual([["Modules"], []]);
    expect(before.prompts[0].tokens.project).toBeGreaterThan(1000);
    expect(after.prompts[0].tokens.project).toBeLessThanOrEqual(1000);
  });

  test("a target out of reach moves nothing, and is left", () => {
    const { moves, left } = optimized({ "CLAUDE.md": TITLE + table("Modules", 6000) }, { target: 5 });
    expect(moves).toEqual([]);
    expect(left[0].headline).toContain("over your target of 5");
  });

  test("OpenClaw's cap on one file and its total together", () => {
    const config = { agents: { defaults: { workspace: ".", bootstrapMaxChars: 8000, bootstrapTotalMaxChars: 9000 } } };
    const workspace = ["AGENTS", "SOUL"].map((name) => [
      `${name}.md`,
      TITLE + table(`${name} a`, 6000) + table(`${name} b`, 6000),
    ]);
    const { files, left, moves } = optimized({ "openclaw.json": config, ...Object.fromEntries(workspace) });
    expect(moves).toHaveLength(3);
    expect(left).toEqual([]);
    expect(briefly(files).filter((line) => /truncated|skipped|near/.test(line))).toEqual([]);
  });

  test("one huge paragraph is left, with the setting and its cost", () => {
    const { moves, left } = optimized(
      { "AGENTS.md": `# Project\n\n${"word ".repeat(8000)}\n\n${table("Modules", 2000)}` },
      CODEX,
    );
    expect(moves).toEqual([]);
    expect(left[0].remedies[1].text).toContain("project_doc_max_bytes");
    expect(left[0].remedies[1].effect.tokens[0].change).toBeGreaterThan(1000);
  });

  test("so is a full skill listing", () => {
    const files = { ".codex/config.toml": "skills.max_context_tokens = 84\n", ...skills(".agents/skills", 4) };
    expect(optimized(files, CODEX).left.map(({ rule }) => rule)).toEqual(["skill-listing-overflow"]);
  });
});

test("lint's help for a cut names the command and the same sections", () => {
  const files = { "AGENTS.md": TITLE + prose("Design", 17_000) + table("Modules", 18_000) };
  const [{ line, endLine }] = optimized(files, CODEX).moves;
  expect(lint(files, CODEX).findings[0].help).toContain(
    `Run "agent-budget optimize". It moves "Modules" (lines ${line}-${endLine}) of AGENTS.md`,
  );
});

describe("OpenClaw's memory", () => {
  const days = Array.from({ length: 28 }, (_, index) => `2026-02-${String(index + 1).padStart(2, "0")}`);
  const sections = days.map((day) => prose(day, 1000));
  const items = days.map((day) => `- ${day}: never ${"again ".repeat(170)}\n`);
  test.each([
    ["sections, oldest first", sections],
    ["sections, newest first", sections.toReversed()],
    ["list items", items],
    ["list items, newest first", items.toReversed()],
  ])("sheds its oldest entries into one file: %s", (_, entries) => {
    const { moves, files, left } = optimized({
      "SOUL.md": "Be kind.\n",
      "MEMORY.md": `# Memory\n\n${entries.join("")}`,
    });
    expect(moves).toMatchObject([
      {
        to: expect.stringMatching(/^memory\/entries-from-2026-02-01-to-2026-02-\d\d\.md$/),
        reason: "the oldest entries",
      },
    ]);
    expect(files[moves[0].to]).toContain("2026-02-01");
    expect(files[moves[0].to]).not.toContain("2026-02-15");
    expect(left).toEqual([]);
  });

  const shed = (entries: string[]) =>
    optimized({ "SOUL.md": "Be kind.\n", "MEMORY.md": `# Memory\n\n${entries.join("")}` });

  test("an entry that is filed out of order does not turn the log round", () => {
    const { headings } = shed([prose("2026-01-31", 1000), ...sections.toReversed()]);
    expect(headings).toEqual([expect.stringMatching(/^Entries from 2026-02-01 to 2026-02-1/)]);
  });

  test("a kept entry does not hold back the others", () => {
    const { headings, left } = shed([sections[0].replace("\n", `\n${KEEP}\n`), ...sections.slice(1)]);
    expect([headings, left]).toEqual([[expect.stringMatching(/^Entries from 2026-02-02/)], []]);
  });

  test("a section of dated entries keeps its newest", () => {
    const log = days.map((day) => prose(day, 400, "###"));
    const { files } = shed([prose("Design", 20_000), "## Done\n\n", ...log, orders("Habits", 16_500)]);
    expect(files["MEMORY.md"]).toContain("Point 1 of 2026-02-28");
  });

  test("topics without dates go from the top, whole, and standing facts stay", () => {
    const topic = (name: string) => `## ${name}\n\n${`- One more fact of ${name}, in a few words.\n`.repeat(25)}\n`;
    const { moves, files } = shed([topic("Identity"), ...days.map((_, index) => topic(`Topic ${index}`))]);
    expect(moves).toMatchObject([{ to: "memory/earlier-entries.md" }]);
    expect(files[moves[0].to]).toMatch(/^## Topic 0\n/);
  });
});
