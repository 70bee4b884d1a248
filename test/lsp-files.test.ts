import { readFileSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, posixTest, repositoryWith, writeFiles } from "./support/cli.ts";
import { applied, editorOn, until, uriOf } from "./support/editor.ts";
import { SECTION, TITLE } from "./support/optimize.ts";
import { lines } from "./support/text.ts";
import { currentWording } from "./support/wording.ts";

const LIMIT = { ".codex/config.toml": "project_doc_max_bytes = 2000\n" };
const CUT = ["41 truncated-file", "41-50 grey truncated-file"];
const WATCHES = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
const LONG = TITLE + SECTION.table("Modules", 1500) + SECTION.orders("Rules", 1000);
const ALL = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };

const close = (editor, uri: string) =>
  editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
const actionsIn = (editor, uri: string, range = ALL) =>
  editor.ask("codeAction", uri, { range, context: { diagnostics: [] } });
const lineAt = (line: number) => ({ start: { line, character: 0 }, end: { line, character: 0 } });
async function typed(editor, uri: string, text?: string) {
  await editor.type(uri, text);
  await editor.checked(uri);
}

test("opening or closing a link leaves the unsaved text of the file behind it", async () => {
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": lines(10), "CLAUDE.md": { link: "AGENTS.md" } });
  const editor = await editorOn([folder]);
  const [file, link] = [uriOf(folder, "AGENTS.md"), uriOf(folder, "CLAUDE.md")];
  await editor.type(file);
  await editor.type(file, lines(50));
  await typed(editor, link);
  expect([editor.brief(file), editor.brief(link)]).toEqual([CUT, CUT]);
  await close(editor, link);
  await until(() => editor.brief(link).length === 0);
  expect((await editor.ask("codeLens", file))[0].command.title).toContain("500 over");
});

test("a link that the editor tells of is a new file, although the file behind it is the same", async () => {
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": lines(1), "notes.md": lines(50, "note"), "pkg/a.ts": "" });
  const editor = await editorOn([folder], WATCHES);
  await typed(editor, uriOf(folder, "AGENTS.md"));
  writeFiles(folder, { "pkg/AGENTS.md": { link: "../notes.md" } });
  const changes = [{ uri: uriOf(folder, "pkg/AGENTS.md"), type: 1 }];
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  await until(() => editor.brief(uriOf(folder, "notes.md")).includes("40 truncated-file"));
});

test("a folder with no git, reached through a link, gets marks and edits under the editor's own names", async () => {
  const outer = folderWith({ "real/.codex/config.toml": LIMIT[".codex/config.toml"], "real/AGENTS.md": LONG });
  writeFiles(outer, { link: { link: "real" } });
  const editor = await editorOn([`${outer}/link`]);
  const uri = uriOf(outer, "link/AGENTS.md");
  await until(() => editor.marks(uri).length > 0);
  const [plan] = await actionsIn(editor, uri);
  expect(Object.keys(applied(plan.edit))).toEqual([uriOf(outer, "link/docs/agents/modules.md"), uri]);
});

test("a document outside every folder is checked with its repository, and left alone if it has none", async () => {
  const [folder, loose] = [repositoryWith({ ...LIMIT, "AGENTS.md": lines(50) }), folderWith({ "AGENTS.md": "Hi" })];
  const editor = await editorOn([], WATCHES);
  await editor.type("untitled:one", "Hi");
  await typed(editor, uriOf(loose, "AGENTS.md"));
  expect(await editor.ask("codeLens", uriOf(loose, "AGENTS.md"))).toEqual([]);
  await typed(editor, uriOf(folder, "AGENTS.md"));
  expect(editor.brief(uriOf(folder, "AGENTS.md"))).toEqual(CUT);
  // An editor watches only its own folders.
  writeFiles(folder, { ".codex/config.toml": "project_doc_max_bytes = 9000\n" });
  await until(() => editor.brief(uriOf(folder, "AGENTS.md")).length === 0);
});

test("a folder that is replaced is still watched", async () => {
  const folder = repositoryWith({ ...LIMIT, "pkg/AGENTS.md": lines(10) });
  const spare = folderWith({ "pkg/AGENTS.md": lines(50) });
  const editor = await editorOn([folder]);
  const uri = uriOf(folder, "pkg/AGENTS.md");
  await typed(editor, uriOf(folder, "README.md"), "");
  renameSync(`${folder}/pkg`, `${spare}/old`);
  renameSync(`${spare}/pkg`, `${folder}/pkg`);
  await until(() => editor.brief(uri).length > 0);
  writeFiles(folder, { "pkg/AGENTS.md": lines(10) });
  await until(() => editor.brief(uri).length === 0);
});

posixTest("a link that is given a new target is followed, in a folder that holds nothing else", async () => {
  const folder = repositoryWith({
    "CLAUDE.md": "Be brief.\n",
    "good.md": "Good.\n",
    "bad.md": "See @missing.md\n",
    ".claude/rules/r.md": { link: "../../good.md" },
  });
  const editor = await editorOn([folder]);
  await typed(editor, uriOf(folder, "CLAUDE.md"), "Be brief.\n");
  rmSync(`${folder}/.claude/rules/r.md`);
  writeFiles(folder, { ".claude/rules/r.md": { link: "../../bad.md" } });
  await until(() => editor.brief(uriOf(folder, "bad.md")).length > 0);
  expect(editor.brief(uriOf(folder, "bad.md"))).toEqual(["1 broken-import"]);
});

test("marks are not cleared last under our spelling of a URI, once the editor uses its own", async () => {
  const folder = repositoryWith({ ...LIMIT, "@scope/AGENTS.md": lines(50) });
  const editor = await editorOn([folder]);
  const ours = uriOf(folder, "@scope/AGENTS.md");
  await until(() => editor.marks(ours).length > 0);
  await typed(editor, ours.replace("@scope", "%40scope"));
  await until(() => editor.marks(ours).length === 0);
  expect(editor.history.at(-1).diagnostics).toHaveLength(2);
});

test("a byte order mark and CRLF move no mark, and an action keeps the line ends", async () => {
  const text = `See @gone.md now.\n\n${LONG}`.replaceAll("\n", "\r\n");
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": `\uFEFF${text}`, "CLAUDE.md": { link: "AGENTS.md" } });
  const editor = await editorOn([folder]);
  const uri = uriOf(folder, "AGENTS.md");
  await typed(editor, uri, text);
  const { start, end } = editor.marks(uri).find(({ code }) => code === "broken-import").range;
  expect(text.slice(start.character, end.character)).toMatch(/^@gone\.md/);
  const move = (await actionsIn(editor, uri, lineAt(8))).find(({ kind }) => kind === "refactor.extract");
  const after = applied(move.edit, { [uri]: text })[uri];
  expect(after).toMatch(/^See .*docs\/agents\/modules\.md/s);
  expect(after).not.toMatch(/[^\r]\n/);
});

test("an action edits the newest text of a document that no agent reads", async () => {
  const readme = "See [the modules](AGENTS.md#modules).\n";
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": TITLE, "README.md": readme });
  const editor = await editorOn([folder]);
  const [uri, other] = [uriOf(folder, "AGENTS.md"), uriOf(folder, "README.md")];
  await editor.type(other);
  await typed(editor, uri, LONG);
  await typed(editor, other, `# New\n\n${readme}`);
  const move = (await actionsIn(editor, uri, lineAt(6))).find(({ kind }) => kind === "refactor.extract");
  expect(applied(move.edit, { [uri]: LONG, [other]: `# New\n\n${readme}` })[other]).toMatch(/^# New\n\nSee [^\n]*\n$/);
});

test("half-typed text gets marks and answers, with no secret in them", async () => {
  const secret = ["ghp", "R8x2LmQ7vT4bN9cK1dW6yH3jF5sZ0aP2eU7g"].join("_");
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": lines(50), "CLAUDE.md": "@AGENTS.md\n" });
  const editor = await editorOn([folder]);
  const halves = {
    "AGENTS.md": `# Use ${secret}\n\n@docs/${secret}.md\n\n${lines(50)}\`\`\`sh\nnpm`,
    ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: "${secret}`,
    ".codex/config.toml": `[mcp_servers.a\ntoken = "${secret}`,
    ".mcp.json": `{ "mcpServers": { "a": { "env": { "TOKEN": ${secret}`,
    "agent-budget.config.json": `{ "agents": ["${secret}"] }`,
  };
  for (const [name, text] of Object.entries(halves)) {
    const uri = uriOf(folder, name);
    await typed(editor, uri, text);
    const answers = [
      await editor.ask("codeLens", uri),
      await editor.ask("inlayHint", uri, { range: ALL }),
      await editor.ask("hover", uri, { position: ALL.start }),
      (await actionsIn(editor, uri)).map(({ title }) => title),
    ];
    expect(JSON.stringify(editor.marks(uri))).not.toContain(currentWording("was not checked"));
    expect(JSON.stringify([answers, editor.history]).toLowerCase()).not.toContain(secret.slice(4, 16).toLowerCase());
  }
  for (const name of ["AGENTS.md", ".codex/config.toml", ".mcp.json", "agent-budget.config.json"])
    expect(editor.marks(uriOf(folder, name)), name).not.toEqual([]);
  expect(readFileSync(`${folder}/AGENTS.md`, "utf8")).toBe(lines(50));
});

test("a request that fails, or a URI that is no path, leaves the server running", async () => {
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": lines(50) });
  const editor = await editorOn([folder]);
  await expect(editor.connection.sendRequest("codeAction/resolve", { title: "None" })).rejects.toThrow();
  expect(await editor.ask("codeLens", "file:///a%2Fb.md")).toEqual([]);
  await typed(editor, uriOf(folder, "AGENTS.md"));
  expect(editor.brief(uriOf(folder, "AGENTS.md"))).toEqual(CUT);
});

test("a file that one agent passes over is greyed only where another's limit cuts it", async () => {
  const folder = repositoryWith({ ...LIMIT, "AGENTS.md": lines(50), ".gemini/settings.json": "{}" });
  const editor = await editorOn([folder]);
  await typed(editor, uriOf(folder, "AGENTS.md"));
  expect(editor.brief(uriOf(folder, "AGENTS.md"))).toEqual(expect.arrayContaining([...CUT, "1 unread-file"]));
  expect(editor.brief(uriOf(folder, "AGENTS.md"))).not.toContain("1-50 grey unread-file");
});
