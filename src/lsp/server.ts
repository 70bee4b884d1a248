import {
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type CodeLens,
  type CodeLensParams,
  CodeLensRefreshRequest,
  type Connection,
  DidChangeWatchedFilesNotification,
  type Hover,
  type HoverParams,
  type InitializeResult,
  type InlayHint,
  type InlayHintParams,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../base/usage-error.ts";
import { type Offer, offersAt } from "./actions.ts";
import { wordsOf } from "./diagnostics.ts";
import { EditorState } from "./editor-state.ts";
import { hoverOf } from "./hover.ts";
import { hintsOf, lensesOf, sentFile } from "./sizes.ts";
import { workspaceEditOf } from "./workspace-edit.ts";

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

/** An error's message can quote a file, so it is made safe before the editor shows it. */
function guarded<Params, Result>(answer: (params: Params) => Result): (params: Params) => Result {
  return (params) => {
    try {
      return answer(params);
    } catch (error) {
      throw error instanceof ResponseError ? error : new ResponseError(LSPErrorCodes.RequestFailed, wordsOf(error));
    }
  };
}

function answerActions(connection: Connection, state: EditorState, client: () => ClientCapabilities): void {
  const offersFor = ({ textDocument, range }: Asked): Offer[] => {
    const found = state.find(textDocument.uri);
    return found ? offersAt(found.view, found.path, range) : [];
  };
  const list = ({ textDocument, range, context: { only } }: CodeActionParams): CodeAction[] => {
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
  };
  const resolve = (action: CodeAction): CodeAction => {
    if (action.edit) return action;
    const offer = offersFor(action.data as Asked).find(({ title }) => title === action.title);
    if (!offer)
      throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed. Ask for the actions again.");
    return { ...action, edit: workspaceEditOf(offer.changes(), state.identify) };
  };
  connection.onCodeAction(guarded(list));
  connection.onCodeActionResolve(guarded(resolve));
}

function answerQuestions(connection: Connection, state: EditorState): void {
  const hover = ({ textDocument, position }: HoverParams): Hover | null => {
    const found = state.find(textDocument.uri);
    return found ? hoverOf(found.view.session, found.path, position.line + 1) : null;
  };
  const lenses = ({ textDocument }: CodeLensParams): CodeLens[] => {
    const found = state.find(textDocument.uri);
    const file = found && sentFile(found.view.session, found.path);
    return file ? lensesOf(found.view.session, file) : [];
  };
  const hints = ({ textDocument, range }: InlayHintParams): InlayHint[] => {
    const found = state.find(textDocument.uri);
    const file = found && sentFile(found.view.session, found.path);
    return file ? hintsOf(file, range) : [];
  };
  connection.onHover(guarded(hover));
  connection.onCodeLens(guarded(lenses));
  connection.languages.inlayHint.on(guarded(hints));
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
    state.editorWatches = didChangeWatchedFiles?.dynamicRegistration ?? false;
    if (state.editorWatches)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
        .catch(() => {
          state.editorWatches = false;
          state.checkSoon();
        });
    // Typing in one file changes the room that is left in another.
    if (codeLens?.refreshSupport)
      state.onChecked = () => void connection.sendRequest(CodeLensRefreshRequest.type).catch(ignore);
    state.changeFolders(folders);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) state.changedOnDisk(uri);
  });
  connection.onShutdown(() => state.stop());
  answerQuestions(connection, state);
  answerActions(connection, state, () => client);
  connection.listen();
}
