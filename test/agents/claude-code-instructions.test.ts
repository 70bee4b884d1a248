import { describe, expect, it } from "vitest";
import {
  loadInstructions,
  parseClaudeFrontmatter,
  pathsMatcher,
  startFolders,
} from "../../src/agents/claude-code/instructions/index.ts";
import { merged } from "../../src/agents/shared/loaded.ts";
import { TextFile } from "../../src/files/text-file.ts";
import { parseJson, STRICT_JSON } from "../../src/parse/json.ts";
import { absolute, projectOf } from "../support/memory.ts";

const RULE = ".claude/rules/r.md";
const MEMORY = "~/.claude/projects/-repo/memory/MEMORY.md";
const front = (yaml, body = "Text.\n") => `---\n${yaml}\n---\n${body}`;
const nodeOf = (value) => value && parseJson(new TextFile("/repo/s.json", JSON.stringify(value)), STRICT_JSON).node;

function load(files, { cwd = ".", reads = [], user, settings, userSettings, state, env = {} } = {}) {
  const { tree } = projectOf(files, { user });
  const context = { tree, env, isOwn: () => true, mode: "interactive", reads: reads.map(absolute) };
  const loaded = loadInstructions(context, {
    agent: { id: "claude-code", name: "Claude Code" },
    cwd: absolute(cwd),
    configDir: `${tree.home}/.claude`,
    settings: nodeOf(settings),
    userSettings: nodeOf(userSettings),
    state: nodeOf(state),
    env: (name) => env[name],
  });
  const result = merged([loaded]);
  const names = (sources) => sources.flatMap(({ path }) => (path ? tree.show(path) : []));
  const [start, onDemand] = ["start", "on-demand"].map((when) => result.sources.filter(({ load }) => load === when));
  return {
    ...result,
    start,
    onDemand,
    folders: startFolders(context).map(tree.show),
    sent: names(start),
    arrived: names(onDemand.filter(({ trigger, kind }) => !trigger && kind === "instructions")),
    findings: [
      ...result.problems.map(({ at, kind }) => `${tree.show(at.path)}:${at.line} ${kind}`),
      ...result.passedOver.flatMap(({ path, reason, remedy }) => (remedy ? `${tree.show(path)} ${reason}` : [])),
    ],
  };
}

describe("frontmatter", () => {
  const parse = (text) => parseClaudeFrontmatter(new TextFile("/a.md", text));

  it.each([
    ["a: b: c # d", { a: "b: c # d" }],
    ["a: **/*.py", { a: "**/*.py" }],
    ['a: b: c\r\npaths: ["x", "y"]', { a: "b: c", paths: ["x", "y"] }],
    ["a:\n\t- b", { a: ["b"] }],
    ["a: one\na: two", { a: "two" }],
    ["a: before --- after", { a: "before" }],
  ])("reads %j", (yaml, fields) => expect(parse(front(yaml)).fields?.value).toEqual(fields));

  it.each(["a:\n  - **/*.py", 'a: "x" y', "a: b\n<example>"])("cannot repair %j", (yaml) => {
    expect(parse(front(yaml)).fault).toBeDefined();
  });
});

it.each([
  ["api/**", true],
  ["SRC/**", true],
  ["lib/**, **/*.{js,ts}", true],
  ["/api", false],
  ["./src/**", false],
  ["*.ts, !a.ts", false],
])("paths %s matches src/api/a.ts: %s", (pattern, matches) => {
  expect(pathsMatcher([pattern], "/repo")("/repo/src/api/a.ts")).toBe(matches);
});

describe("text", () => {
  it.each([
    ["\uFEFFa\r\nb\r\n", "a\r\nb"],
    ["a\r\n\r\n<!-- x -->\r\n\r\nb\r\n", "a\n\nb"],
    ["<div>\n<!-- x -->\n</div>", "<div>\n<!-- x -->\n</div>"],
    ["---\na: b --- c\n---\nd", "c\n---\nd"],
  ])("sends %j as %j", (text, sent) => expect(load({ "CLAUDE.md": text }).start.at(-1).text).toBe(sent));

  it("reports prose between leading rulers, but not frontmatter or comments", () => {
    expect(load({ "CLAUDE.md": front("Never push.") }).findings).toEqual(["CLAUDE.md:2 altered-text"]);
    expect(load({ "CLAUDE.md": front("# note\ntitle: x", "<!-- Never push. -->\nText") }).findings).toEqual([]);
  });
});

describe("imports", () => {
  const importing = (text, more) => load({ "CLAUDE.md": text, "a.md": "A", "a.mdc": "A", "说明.md": "A", ...more });

  it.each(["@a.md?!", "`x`@a.md", "<!-- c --> @a.md", "- x\n  <!-- c --> @a.md", "_see @a.md_"])(
    "follows %j",
    (text) => {
      expect(importing(text)).toMatchObject({ sent: ["CLAUDE.md", "a.md"], findings: [] });
    },
  );

  it.each(["@gone.md", "@./gone", "@a.mdc", "(@a.md)", "@a.md。", "见@a.md", "@说明.md", "@a.md's"])(
    "reports %j",
    (text) => {
      expect(importing(text)).toMatchObject({ sent: ["CLAUDE.md"], findings: ["CLAUDE.md:1 broken-import"] });
    },
  );

  it.each([
    "Ask @sam or me@example.com about @scope/pkg, @app.route and @next.js.",
    "Use `@gone.md` and\n\n    @gone.md",
    "@docs/<name>.md and @path/to/file.md",
    "@/components/button.tsx",
    "See @a.md:12",
    "@CLAUDE.local.md @notes/mine.md",
  ])("is silent on %j", (text) => expect(importing(text, { ".gitignore": "notes/" }).findings).toEqual([]));

  it("gives the path that was meant", () => {
    const { problems } = load({ ".claude/CLAUDE.md": "@docs/a.md", "docs/a.md": "A" });
    expect(problems.map(({ remedy }) => remedy.text)).toEqual(["Write @../docs/a.md."]);
  });

  it("reports a fifth hop unless the file arrives another way", () => {
    const chain = Object.fromEntries([1, 2, 3, 4].map((hop) => [`${hop}.md`, `@${hop + 1}.md`]));
    expect(importing("@1.md", { ...chain, "5.md": "E" }).findings).toEqual(["4.md:1 broken-import"]);
    expect(importing("@1.md @5.md", { ...chain, "5.md": "E" }).findings).toEqual([]);
  });

  it("waits for approval of an import from above the working directory", () => {
    const files = { "CLAUDE.md": "@AGENTS.md", "AGENTS.md": "A", "pkg/x": "" };
    const state = { projects: { "/repo": { hasClaudeMdExternalIncludesApproved: true } } };
    expect(load(files, { cwd: "pkg" })).toMatchObject({ sent: ["CLAUDE.md"], findings: [] });
    expect(load(files, { cwd: "pkg", state }).sent).toEqual(["CLAUDE.md", "AGENTS.md"]);
  });

  it("does not call a file missing where it may not look", () => {
    const notCounted = ["1 import from outside the repository"];
    expect(importing("@~/mine.md")).toMatchObject({ findings: [], notCounted });
  });

  it("stops after 1,000 files", () => {
    const names = Array.from({ length: 1005 }, (_, index) => `f${index}.md`);
    const { sent, findings } = importing(`@${names.join(" @")}`, Object.fromEntries(names.map((name) => [name, "F"])));
    expect([sent.length, findings]).toEqual([1001, []]);
  });
});

describe("AGENTS.md", () => {
  it("is hidden everywhere by one CLAUDE.md", () => {
    const { findings, folders } = load({ "CLAUDE.md": "C", "AGENTS.md": "A", "pkg/AGENTS.md": "P" });
    expect(findings).toEqual(["AGENTS.md shadowed", "pkg/AGENTS.md shadowed"]);
    expect(folders).toEqual([".", "pkg"]);
  });

  it.each(["@AGENTS.md", "Read AGENTS.md first.", { link: "AGENTS.md" }])("is not missed beside %j", (claudeMd) => {
    expect(load({ "CLAUDE.md": claudeMd, "AGENTS.md": "A" }).findings).toEqual([]);
  });

  it("is not hidden by an empty or excluded file", () => {
    const files = { "CLAUDE.md": "<!-- x -->", "CLAUDE.local.md": "L", "AGENTS.md": "A" };
    expect(load(files, { settings: { claudeMdExcludes: ["**/*.local.md"] } }).sent).toEqual(["AGENTS.md"]);
  });

  it("is only advice where a package's own CLAUDE.md hides it", () => {
    const { passedOver } = load({ "AGENTS.md": "A", "pkg/CLAUDE.md": "C" }, { cwd: "pkg" });
    expect(passedOver).toMatchObject([{ path: "/repo/AGENTS.md", maxSeverity: "info" }]);
  });
});

describe("rules", () => {
  it.each([
    [front("globs: src/**"), "2 unscoped-rule"],
    [front("paths:\n  - **/*.py"), "2 unscoped-rule"],
    [`\n${front("paths: src/**")}`, "2 unscoped-rule"],
    [front("paths: src/**", "@../../a.md"), "4 unscoped-rule"],
    [front("paths: ./src/**"), "2 ignored-setting"],
  ])("reports %j", (text, finding) =>
    expect(load({ [RULE]: text, "a.md": "A" }).findings).toEqual([`${RULE}:${finding}`]),
  );

  it.each(["globs: src/**\nalwaysApply: true", 'globs: "**/*"', "globs:", 'paths: ["**"]'])("lets %j load", (yaml) => {
    expect(load({ [RULE]: front(yaml) })).toMatchObject({ sent: [RULE], findings: [] });
  });

  it("scopes a rule's import by its own paths", () => {
    const files = { [RULE]: "@../../a.md", "a.md": front("paths: src/**"), "src/x": "x" };
    expect(load(files, { reads: ["src/x"] })).toMatchObject({ sent: [RULE], arrived: ["a.md"], findings: [] });
  });

  it("matches a nested rule from its folder and a user's from the working directory", () => {
    const rule = front("paths: /src/x");
    const files = { [RULE]: rule, [`pkg/${RULE}`]: rule, [`~/${RULE}`]: rule, "pkg/src/x": "x" };
    expect(load(files, { user: true, cwd: "pkg", reads: ["pkg/src/x"] }).arrived).toEqual([`~/${RULE}`, `pkg/${RULE}`]);
  });
});

it("reports files in the wrong place, and relative excludes", () => {
  const files = { "claude.md": "A", ".claude/CLAUDE.local.md": "B", [`${RULE}c`]: "C", "docs/claude.md": "D" };
  expect(load(files, { settings: { claudeMdExcludes: ["docs/**", "**/x.md"] } }).findings).toEqual([
    "s.json:1 ignored-setting",
    "claude.md wrong-place",
    ".claude/CLAUDE.local.md wrong-place",
    `${RULE}c wrong-place`,
  ]);
});

describe("limits", () => {
  it("gives a first page of a long file and nothing of a very long one", () => {
    const files = { "long.txt": `${"x".repeat(99)}\n`.repeat(2000), "huge.txt": "x\n".repeat(131_073) };
    expect(load(files, { reads: ["long.txt", "huge.txt"] }).onDemand).toMatchObject([
      { status: "truncated", sentLines: [[1, 850]] },
      { status: "skipped", sentLines: [] },
    ]);
  });

  it("does not send again an instruction file that was read", () => {
    expect(load({ "pkg/CLAUDE.md": "C" }, { reads: ["pkg/CLAUDE.md"] }).onDemand).toMatchObject([{ kind: "other" }]);
  });

  it("counts only the lines past the cut as lost from MEMORY.md", () => {
    const { start } = load({ [MEMORY]: front("a: b", "- note\r\n".repeat(201)) }, { user: true });
    expect(start).toMatchObject([{ sentLines: [[4, 203]], loss: { amount: 1, lines: [[204, 204]] } }]);
  });

  it("loads nothing when instruction files are turned off", () => {
    const env = { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" };
    expect(load({ "CLAUDE.md": "C", [MEMORY]: "M" }, { user: true, env }).start).toEqual([]);
  });
});
