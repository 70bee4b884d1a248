import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { repositoryWith, writeFiles } from "./support/cli.ts";
import { applied, editorOn, until, uriOf } from "./support/editor.ts";
import { SECTION, TITLE } from "./support/optimize.ts";
import { lines } from "./support/text.ts";

const LIMIT = { ".codex/config.toml": "project_doc_max_bytes = 2000\n" };
const FILES = { ...LIMIT, "AGENTS.md": lines(10), "pkg/AGENTS.md": lines(20, "pkg") };
const CUT = ["11 truncated-file", "11-20 grey truncated-file"];
const at = (line: number) => ({
  range: { start: { line: line - 1, character: 0 }, end: { line: line - 1, character: 0 } },
});

async function opened(files = FILES, capabilities = {}) {
  const folder = repositoryWith(files);
  const editor = await editorOn([folder], capabilities);
  const [root, nested] = [uriOf(folder, "AGENTS.md"), uriOf(folder, "pkg/AGENTS.md")];
  await editor.type(root);
  await editor.checked(root);
  return { folder, editor, root, nested };
}

test("typing in the root file greys the lost lines of a package's file, and nothing is written", async () => {
  const { folder, editor, root, nested } = await opened();
  expect(editor.brief(nested)).toEqual([]);
  await editor.type(root, lines(30));
  await editor.checked(root);
  expect(editor.brief(nested)).toEqual(CUT);
  expect(editor.marks(nested)[1]).toMatchObject({ tags: [1], severity: 4 });
  expect(readFileSync(`${folder}/AGENTS.md`, "utf8")).toBe(lines(10));

  await editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri: root } });
  await until(() => editor.brief(nested).length === 0);
  await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("exit");
  expect(await once(editor.server, "exit")).toEqual([0, null]);
});

test("a request sees the newest text, and the marks end on it", async () => {
  const { editor, root, nested } = await opened();
  for (let count = 11; count <= 30; count++) void editor.type(root, lines(count));
  const [lens] = await editor.ask("codeLens", root);
  expect(lens.command.title).toMatch(/^\d+ tokens; 500 over the 2,000 bytes .*\(Codex, started in pkg\)$/);
  await editor.checked(root);
  expect(editor.brief(nested)).toEqual(CUT);
});

test("it follows the disk and our config by itself, where the editor does not watch", async () => {
  const { folder, editor, nested } = await opened();
  writeFiles(folder, { "pkg/AGENTS.md": lines(40, "pkg") });
  await until(() => editor.brief(nested).includes("31 truncated-file"));
  writeFiles(folder, { "agent-budget.config.json": '{ "rules": { "truncated-file": "warning" } }' });
  await until(() => editor.marks(nested)[0]?.severity === 2);
  rmSync(`${folder}/pkg`, { recursive: true });
  await until(() => editor.brief(nested).length === 0);
});

test("it takes the editor's word for a new folder's file, and for folders that come and go", async () => {
  const workspace = { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } };
  const { folder, editor } = await opened(FILES, { workspace });
  const added = uriOf(folder, "new/deep/AGENTS.md");
  writeFiles(folder, { "new/deep/AGENTS.md": lines(40, "new") });
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri: added, type: 1 }] });
  await until(() => editor.brief(added).length > 0);

  const other = repositoryWith({ ...LIMIT, "AGENTS.md": lines(50) });
  const change = (event) =>
    editor.connection.sendNotification("workspace/didChangeWorkspaceFolders", {
      event: { added: [], removed: [], ...event },
    });
  await change({ added: [{ uri: uriOf(other), name: "other" }] });
  await until(() => editor.brief(uriOf(other, "AGENTS.md")).includes("41-50 grey truncated-file"));
  await change({ removed: [{ uri: uriOf(other), name: "other" }] });
  await until(() => editor.brief(uriOf(other, "AGENTS.md")).length === 0);
  expect(editor.brief(added)).toContain("31 truncated-file");
});

test("a half-typed config, lock file or baseline gets a diagnostic, and the last sound one stands in", async () => {
  const config = '{ "rules": { "truncated-file": "warning" } }';
  const { folder, editor, root, nested } = await opened({ ...FILES, "agent-budget.config.json": config });
  const own = ["config", "lock", "baseline"].map((name) => uriOf(folder, `agent-budget.${name}.json`));
  await editor.type(uriOf(folder, ".mcp.json"), '{ "mcpServers": { "db": { "command": "db" } } }');
  for (const uri of own) await editor.type(uri, '{\n  "version": ');
  await editor.type(root, lines(30));
  await editor.checked(root);
  await until(() => own.every((uri) => editor.marks(uri).length > 0));
  for (const uri of own)
    expect(editor.marks(uri)).toMatchObject([{ severity: 1, message: expect.stringMatching(/end|valid/) }]);
  expect(editor.marks(nested)[0]).toMatchObject({ code: "truncated-file", severity: 2 });
});

test("hints give each section's tokens, and hover answers as why does", async () => {
  const { editor, root } = await opened({ ...LIMIT, "AGENTS.md": `\uFEFF# One\r\n${lines(45)}## Two\n${lines(2)}` });
  const hints = await editor.ask("inlayHint", root, {
    range: { start: { line: 0, character: 0 }, end: { line: 60, character: 0 } },
  });
  expect(hints).toMatchObject([
    { position: { line: 0, character: 5 }, label: expect.stringMatching(/^\d{3} tokens$/) },
    { position: { line: 46, character: 6 }, label: expect.stringMatching(/^\d\d tokens$/) },
  ]);
  const hover = async (line: number) =>
    (await editor.ask("hover", root, { position: { line: line - 1, character: 0 } })).contents.value;
  expect(await hover(2)).toContain("Line 2 is sent in every request.");
  expect(await hover(47)).toContain("Line 47 is not sent, because");
  expect(
    await editor.ask("hover", root.replace("AGENTS.md", "none.md"), { position: { line: 0, character: 0 } }),
  ).toBeNull();
});

test.each([
  ["as they are listed", {}],
  ["once one is chosen", { textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } } }],
])("actions change unsaved text, and end the cut: %s", async (_, capabilities) => {
  const { folder, editor, root } = await opened({ ...LIMIT, "AGENTS.md": TITLE }, capabilities);
  const text = TITLE + SECTION.table("Modules", 1500) + SECTION.orders("Rules", 1000);
  await editor.type(root, text);
  await editor.checked(root);
  const actionsAt = async (line: number) => {
    const listed = await editor.ask("codeAction", root, { ...at(line), context: { diagnostics: [] } });
    return Promise.all(listed.map((action) => editor.connection.sendRequest("codeAction/resolve", action)));
  };

  const [plan, raise, move] = await actionsAt(editor.marks(root)[0].range.start.line + 1);
  expect([raise.title, move.title]).toEqual([
    expect.stringContaining("project_doc_max_bytes"),
    expect.stringContaining('Move "Rules" out'),
  ]);
  expect(applied(raise.edit)[uriOf(folder, ".codex/config.toml")]).toMatch(/^project_doc_max_bytes = 3\d{3}\n$/);
  expect(applied(move.edit, { [root]: text })[uriOf(folder, "docs/agents/rules.md")]).toContain("Never skip step 20");

  const after = applied(plan.edit, { [root]: text });
  expect(after[root]).toContain("(docs/agents/modules.md)");
  for (const [uri, content] of Object.entries(after)) await editor.type(uri, content);
  await editor.checked(root);
  expect(editor.brief(root)).toEqual([]);
});

test("no other command holds the server's code", () => {
  const holds = (name: string) => readFileSync(`dist/${name}`, "utf8").includes("textDocument/publishDiagnostics");
  expect(["lib/lsp.cjs", "lib/command.cjs", "cli.js", "index.js", "action.js"].filter(holds)).toEqual(["lib/lsp.cjs"]);
});
