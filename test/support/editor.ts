import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { BUILT_CLI } from "./cli.ts";

export const uriOf = (folder: string, name = "") => pathToFileURL(join(folder, name)).href;

/** Starts the built server, and plays an editor that has these folders open. */
export async function editorOn(folders: string[], capabilities = {}) {
  const server = spawn(process.execPath, [BUILT_CLI, "lsp", "--stdio"]);
  onTestFinished(() => void server.kill());
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const published = new Map<string, { version?: number; diagnostics: object[] }>();
  const versions = new Map<string, number>();
  const history: { uri: string; version?: number }[] = [];
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    published.set(params.uri, params);
    history.push(params);
  });
  connection.onRequest("client/registerCapability", () => null);
  connection.listen();
  const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities, workspaceFolders });
  await connection.sendNotification("initialized", {});

  const marks = (uri: string) => published.get(uri)?.diagnostics ?? [];
  return {
    server,
    connection,
    history,
    marks,
    /** Each mark as "line rule", with its last line where it greys some out. */
    brief: (uri: string) =>
      marks(uri).map(
        ({ range, code, tags }) => `${range.start.line + 1}${tags ? `-${range.end.line + 1} grey` : ""} ${code}`,
      ),
    /** Opens a document or replaces its text, without waiting. */
    type(uri: string, text = readFileSync(new URL(uri), "utf8")) {
      const version = (versions.get(uri) ?? 0) + 1;
      versions.set(uri, version);
      if (version === 1)
        return connection.sendNotification("textDocument/didOpen", {
          textDocument: { uri, version, text, languageId: "markdown" },
        });
      return connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      });
    },
    /** Waits for the marks of a document's newest text. */
    checked: (uri: string) => until(() => published.get(uri)?.version === versions.get(uri)),
    ask: (method: string, uri: string, more = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...more }),
  };
}

export const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 60_000, interval: 20 });

/** The new text of each file that a workspace edit changes, by URI. */
export function applied({ documentChanges }, unsaved: Record<string, string> = {}) {
  const texts = { ...unsaved };
  for (const change of documentChanges) {
    const uri = change.uri ?? change.textDocument.uri;
    const before = change.kind === "create" ? "" : (texts[uri] ?? readFileSync(new URL(uri), "utf8"));
    texts[uri] = TextDocument.applyEdits(TextDocument.create(uri, "", 0, before), change.edits ?? []);
  }
  return texts;
}
