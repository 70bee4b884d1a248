import {
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  CodeLensRefreshRequest,
  type Connection,
  DidChangeWatchedFilesNotification,
  type InitializeResult,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../base/usage-error.ts";
import { type Offer, offersAt } from "./actions.ts";
import { EditorState } from "./editor-state.ts";
import { hoverOf } from "./hover.ts";
import { hintsOf, lensesOf, sentFile } from "./sizes.ts";
import { workspaceEditOf } from "./workspace-edit.ts";
import { pathOfUri } from "./workspaces.ts";

const WHAT_WE_OFFER: InitializeResult = {
  serverInfo: { name: manifest.name, version: manifest.version },
  capabilities: {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    inlayHintProvider: true,
    codeLensProvider: { resolveProvider: false },
    codeActionProvider: { codeActionKinds: ["quickfix", "refactor.extract"], resolveProvider: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  },
};

type Asked = Pick<CodeActionParams, "textDocument" | "range">;

function answerActions(connection: Connection, state: EditorState, client: () => ClientCapabilities): void {
  const offersFor = ({ textDocument, range }: Asked): Offer[] => {
    const found = state.find(textDocument.uri);
    return found ? offersAt(found.view, found.path, range) : [];
  };
  connection.onCodeAction(({ textDocument, range, context: { only } }) => {
    const resolves = client().textDocument?.codeAction?.resolveSupport?.properties.includes("edit");
    return offersFor({ textDocument, range })
      .filter(({ kind }) => only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true)
      .flatMap(({ changes, ...action }): CodeAction[] => {
        if (resolves) return [{ ...action, data: { textDocument, range } }];
        try {
          return [{ ...action, edit: workspaceEditOf(changes(), state.identify) }];
        } catch (error) {
          if (error instanceof UsageError) return [];
          throw error;
        }
      });
  });
  connection.onCodeActionResolve((action) => {
    if (action.edit) return action;
    const offer = offersFor(action.data as Asked).find(({ title }) => title === action.title);
    if (!offer)
      throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed. Ask for the actions again.");
    try {
      return { ...action, edit: workspaceEditOf(offer.changes(), state.identify) };
    } catch (error) {
      throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  });
}

function answerQuestions(connection: Connection, state: EditorState): void {
  connection.onHover(({ textDocument, position }) => {
    const found = state.find(textDocument.uri);
    return found ? hoverOf(found.view.session, found.path, position.line + 1) : null;
  });
  connection.onCodeLens(({ textDocument }) => {
    const found = state.find(textDocument.uri);
    const file = found && sentFile(found.view.session, found.path);
    return file ? lensesOf(found.view.session, file) : [];
  });
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const found = state.find(textDocument.uri);
    const file = found && sentFile(found.view.session, found.path);
    return file ? hintsOf(file, range) : [];
  });
}

/** Speaks the language server protocol until the editor says to exit. */
export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = createConnection(input, output);
  const state = new EditorState(connection);
  let client: ClientCapabilities = {};
  let folders: readonly { uri: string }[] = [];
  // An editor that has gone away, or that refuses, loses nothing that it needs.
  const ignore = (): void => {};

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    folders = workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []);
    return WHAT_WE_OFFER;
  });
  connection.onInitialized(() => {
    const { workspaceFolders, didChangeWatchedFiles, codeLens } = client.workspace ?? {};
    if (workspaceFolders)
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => state.changeFolders(added, removed));
    if (didChangeWatchedFiles?.dynamicRegistration)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
        .catch(() => state.watchDisk());
    else state.watchDisk();
    // Typing in one file changes the room that is left in another.
    if (codeLens?.refreshSupport)
      state.onChecked = () => void connection.sendRequest(CodeLensRefreshRequest.type).catch(ignore);
    state.changeFolders(folders);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) state.changedOnDisk(pathOfUri(uri));
  });
  connection.onShutdown(() => state.stop());
  answerQuestions(connection, state);
  answerActions(connection, state, () => client);
  connection.listen();
}
