import { describe, expect, it } from "vitest";
import {
  loadInstructions,
  parseClaudeFrontmatter,
  pathsMatcher,
  startFolders,
} from "../../src/agents/claude-code/instructions/index.ts";
import { merged } from "../../src/agents/shared/loaded.ts";
import { compile } from "../../src/edits/compile.ts";
import { TextFile } from "../../src/files/text-file.ts";
import { parseJson, STRICT_JSON } from "../../src/parse/json.ts";
import { absolute, sessionOf } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";

const RULE = ".claude/rules/r.md";
const MEMORY = "~/.claude/projects/-repo/memory/MEMORY.md";
const front = (yaml, body = "Text.\n") => `---\n${yaml}\n---\n${body}`;
const nodeOf = (value) => value && parseJson(new TextFile("/repo/s.json", JSON.stringify(value)), STRICT_JSON).node;

function load(files, { cwd = ".", reads = [], user, settings, userSettings, state, env = {} } = {}) {
  const context = contextOf(files, { user, env, reads });
  const { tree } = context;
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

describe("a comment with no end of its own", () => {
  const said = (text) =>
    load({ "CLAUDE.md": text }).problems.map(({ at, message }) => `${at.line}: ${message("it")[0].split(",")[0]}`);

  it.each([
    ["<!-- todo\nNever push.\n<!-- note -->\n", "1: None of this file reaches it"],
    ["A\r\n\r\n<!-- todo\r\n\r\n- Never push.\r\n<!--\r\nnote\r\n-->\r\nB", "3: Lines 5-8 never reach it"],
    [front("a: b", "A\n<!-- todo ->\nNever push. <!-- why -->"), "5: Line 6 never reaches it"],
    ["A\n<!--\ntodo\n\n# Rules\n<!-- note -->\nB --> C", "2: Lines 3-6 never reach it"],
    ["A\n<!-- todo\nNever push.\n```mermaid\na --> b\n```", "2: Lines 3-5 never reach it"],
  ])("is reported in %j", (text, headline) => expect(said(text)).toEqual([headline]));

  it.each([
    "<!-- Left empty on purpose. -->",
    `<!--\n${"Never push.\n\n".repeat(200)}-->`,
    "<!-- one\ntwo -->\nA\n<!-- three -->",
    "<!-- one\ntwo --> A",
    "<!--\nAn old rule.\n<!-- why -->\nAnother.\n-->\nA",
    "<!--\n```mermaid\na --> b\n```\n-->",
    "<!--\nA comment starts with `<!--` here.\n-->",
    "<!-- one\n     goes on\n<!-- two -->\nA",
    "<!-- one\n<!-- two\n\n<!-- three -->\nA",
    "<!-- never closed, so it is sent\nA",
    "```\n<!-- todo\nA\n<!-- note -->\n```",
  ])("is not seen in %j", (text) => expect(said(text)).toEqual([]));

  it("is reported in rules and imports too, as is a file that is all between rulers", () => {
    const open = "<!-- todo\nNever push.\n<!-- note -->\n";
    const files = { "CLAUDE.md": "@a.md @b.md", "a.md": open, "b.md": front("Never push.", ""), [RULE]: open };
    expect(load(files).findings).toEqual(["a.md:1 altered-text", "b.md:2 altered-text", `${RULE}:1 altered-text`]);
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
    const notCounted = ["1 import awaiting the user's approval"];
    expect(load(files, { cwd: "pkg", user: true })).toMatchObject({ sent: ["CLAUDE.md"], assumed: [], notCounted });
    expect(load(files, { cwd: "pkg", user: true, state })).toMatchObject({
      sent: ["CLAUDE.md", "AGENTS.md"],
      assumed: [],
      notCounted: [],
    });
  });

  it("assumes that approval when the user's state is not in view, and says so where text depends on it", () => {
    const files = { "CLAUDE.md": "@AGENTS.md", "AGENTS.md": "A", "pkg/CLAUDE.md": "@AGENTS.md", "pkg/AGENTS.md": "P" };
    expect(load(files, { cwd: "pkg" })).toMatchObject({
      sent: ["CLAUDE.md", "AGENTS.md", "pkg/CLAUDE.md", "pkg/AGENTS.md"],
      assumed: ["that each user approves imports from outside the start folder"],
      notCounted: [],
    });
    expect(load(files).assumed).toEqual([]);
    expect(load({ ...files, "AGENTS.md": "" }, { cwd: "pkg" }).assumed).toEqual([]);
    expect(load({ "CLAUDE.md": `@${RULE}`, [RULE]: "R", "pkg/x": "" }, { cwd: "pkg" }).assumed).toEqual([]);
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

  it.each([
    [{ "CLAUDE.md": "C", "AGENTS.md": "A" }, "CLAUDE.md", "C\n\n@AGENTS.md\n"],
    [{ "CLAUDE.md": "- C\r\n", "AGENTS.md": "A" }, "CLAUDE.md", "- C\r\n\r\n@AGENTS.md\r\n"],
    [{ ".claude/CLAUDE.md": "C\n\n", "AGENTS.md": "A" }, ".claude/CLAUDE.md", "C\n\n@../AGENTS.md\n"],
    [{ "CLAUDE.md": "C", "a b/AGENTS.md": "A\r\n" }, "a b/CLAUDE.md", "@AGENTS.md\r\n"],
    [{ "CLAUDE.local.md": "C", "AGENTS.md": "A" }, "CLAUDE.md", "@AGENTS.md\n"],
    [{ "pkg/CLAUDE.local.md": "C", "AGENTS.md": "A" }, "pkg/CLAUDE.md", "@../AGENTS.md\n", "pkg"],
  ])("arrives after the remedy's edit in %j", (files, host, text, cwd = ".") => {
    const [{ remedy }] = load(files, { cwd }).passedOver;
    const changes = [...compile(sessionOf(files).tree, remedy.edits)];
    expect(changes.map(([path, { after }]) => [path, String(after)])).toEqual([[absolute(host), text]]);
    expect(load({ ...files, [host]: text }, { cwd }).passedOver).toEqual([]);
  });

  it.each(["```\nC", "<!-- C", { link: "docs/c.md" }])("leaves it to a person to add the import to %j", (claudeMd) => {
    const { passedOver } = load({ "CLAUDE.md": claudeMd, "docs/c.md": "C", "AGENTS.md": "A" });
    expect(passedOver.map(({ remedy }) => Object.keys(remedy))).toEqual([["text"]]);
  });

  it("has one remedy for all the folders that one file hides", () => {
    const files = {
      "CLAUDE.md": "C",
      "AGENTS.md": "R",
      "a/AGENTS.md": "A",
      "b/AGENTS.md": "B",
      "both/AGENTS.md": "One",
      "both/.claude/AGENTS.md": "Two",
      "copy/AGENTS.md": "C",
    };
    const remedies = load(files).passedOver.flatMap(({ remedy }) => remedy ?? []);
    expect([remedies.length, new Set(remedies).size, remedies[0].safe]).toEqual([5, 1, undefined]);
    expect(remedies[0].text).toBe(
      "Add the line @AGENTS.md to CLAUDE.md, and create a/CLAUDE.md and b/CLAUDE.md, each with the line @AGENTS.md, " +
        "and create both/CLAUDE.md with the lines @AGENTS.md and @.claude/AGENTS.md.",
    );
    const { tree } = sessionOf(files);
    const changed = [...compile(tree, remedies[0].edits)].map(([path, { after }]) => [tree.show(path), String(after)]);
    const { passedOver } = load({ ...files, ...Object.fromEntries(changed) });
    expect(passedOver.map(({ path }) => tree.show(path))).toEqual(["copy/AGENTS.md"]);
  });

  it.each([".", "bot/tool"])("is not missed in an assistant's workspace, from %s", (cwd) => {
    const files = { "CLAUDE.md": "C", "bot/AGENTS.md": "A", "bot/SOUL.md": "S", "bot/tool/CLAUDE.md": "T" };
    expect(load(files, { cwd }).findings).toEqual([]);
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

  it("says where a project's rule has its patterns, unless they are reported already", () => {
    const files = {
      [RULE]: front("a: b\npaths: [scr/**, lib/*.ts]", "@../../a.md"),
      "a.md": front("paths: src/**"),
      [`~/${RULE}`]: front("paths: src/**"),
      ".claude/rules/dead.md": front("paths: ./src/**"),
      ".claude/rules/complex.md": front('paths: "*a*a*a*a*a*a*a*a"'),
    };
    expect(load(files, { user: true }).onDemand.flatMap(({ trigger }) => trigger.scope ?? [])).toEqual([
      { at: { path: absolute(RULE), line: 3, column: 1 }, patterns: ["scr/**", "lib/*.ts"] },
    ]);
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
