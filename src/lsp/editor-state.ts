import { pathToFileURL } from "node:url";
import { type Connection, type Diagnostic, TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { ancestors, dirname, isWithin } from "../files/paths.ts";
import { redact } from "../parse/secrets.ts";
import { diagnosticsIn } from "./diagnostics.ts";
import { Publisher } from "./publisher.ts";
import { FolderWatcher } from "./watcher.ts";
import type { View } from "./workspace.ts";
import type { Identify } from "./workspace-edit.ts";
import { pathOfUri, Workspaces } from "./workspaces.ts";

/** A pause in typing of this many milliseconds starts a check. Text that is replaced sooner is never checked. */
const PAUSE = 100;

/** What the editor has open, and the marks that follow from it. */
export class EditorState {
  readonly #connection: Connection;
  readonly #documents = new TextDocuments(TextDocument);
  /** The real path of each open document and folder, by URI. */
  readonly #paths = new Map<string, string>();
  readonly #folders = new Map<string, string>();
  readonly #workspaces = new Workspaces();
  readonly #publisher: Publisher;
  readonly #changedOnDisk = new Set<string>();
  #watcher: FolderWatcher | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Called after each check. */
  onChecked = (): void => {};

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#publisher = new Publisher(connection);
    this.#documents.onDidOpen(({ document: { uri } }) => {
      const path = pathOfUri(uri);
      if (!path) return;
      this.#paths.set(uri, path);
      this.#keepWorkspaces();
      this.changedOnDisk(path);
    });
    this.#documents.onDidChangeContent(({ document }) => this.#type(document.uri, document.getText()));
    this.#documents.onDidSave(({ document }) => this.changedOnDisk(this.#paths.get(document.uri)));
    this.#documents.onDidClose(({ document: { uri } }) => {
      this.#type(uri, undefined);
      this.#paths.delete(uri);
      this.#keepWorkspaces();
    });
    this.#documents.listen(connection);
  }

  changeFolders(added: readonly { uri: string }[], removed: readonly { uri: string }[] = []): void {
    for (const { uri } of removed) this.#folders.delete(uri);
    for (const { uri } of added) {
      const path = pathOfUri(uri);
      if (path) this.#folders.set(uri, path);
    }
    this.#keepWorkspaces();
    for (const document of this.#documents.all()) this.#type(document.uri, document.getText());
    this.#checkSoon();
  }

  /** For an editor that does not tell of changes on disk. */
  watchDisk(): void {
    this.#watcher = new FolderWatcher((path) => this.changedOnDisk(path));
  }

  changedOnDisk(path: string | undefined): void {
    if (!path || /\/(?:\.git|node_modules)\//.test(path)) return;
    this.#changedOnDisk.add(path);
    // A build that writes without a pause must not put the check off for ever.
    if (!this.#timer) this.#checkSoon();
  }

  /** The present view of the repository that holds a document, and the document's real path. */
  find(uri: string): { view: View; path: string } | undefined {
    this.#takeInDisk();
    const path = this.#paths.get(uri) ?? pathOfUri(uri);
    const view = path && this.#workspaces.of(path)?.view;
    return view ? { view, path } : undefined;
  }

  readonly identify: Identify = (path) => {
    const [uri = this.#uriOf(path)] = this.#openUrisOf(path);
    return { uri, version: this.#documents.get(uri)?.version ?? null };
  };

  stop(): void {
    clearTimeout(this.#timer);
    this.#watcher?.watch(new Set());
  }

  #openUrisOf(path: string): string[] {
    return [...this.#paths].flatMap(([uri, real]) => (real === path ? uri : []));
  }

  /** The editor may have reached its folder through a link. */
  #uriOf(path: string): string {
    const [uri, folder] = [...this.#folders].find(([, real]) => isWithin(path, real)) ?? [];
    if (!uri || !folder) return pathToFileURL(path).href;
    return uri.replace(/\/$/, "") + pathToFileURL(path).href.slice(pathToFileURL(folder).href.length);
  }

  #keepWorkspaces(): void {
    this.#workspaces.keep([...this.#folders.values()], [...this.#paths.values()]);
  }

  #type(uri: string, text: string | undefined): void {
    const path = this.#paths.get(uri);
    if (path) this.#workspaces.of(path)?.type(path, text);
    this.#checkSoon();
  }

  #takeInDisk(): void {
    for (const workspace of this.#workspaces.all) {
      const own = [...this.#changedOnDisk].filter((path) => isWithin(path, workspace.tree.root));
      if (own.length) workspace.refresh(own);
    }
    this.#changedOnDisk.clear();
  }

  #checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  #check(): void {
    this.#timer = undefined;
    this.#takeInDisk();
    const all = new Map<string, Diagnostic[]>();
    const folders = new Set<string>();
    for (const workspace of this.#workspaces.all) {
      const { root } = workspace.tree;
      folders.add(root);
      try {
        const { view } = workspace;
        for (const [path, diagnostics] of diagnosticsIn(view)) {
          const open = this.#openUrisOf(path);
          for (const uri of open.length ? open : [this.#uriOf(path)]) all.set(uri, diagnostics);
        }
        for (const path of view.session.tree.readPaths)
          for (const folder of ancestors(dirname(path), root)) folders.add(folder);
      } catch (error) {
        this.#connection.console.error(redact(`${root} was not checked: ${(error as Error).message}`));
      }
    }
    this.#watcher?.watch(folders);
    this.#publisher.publish(all, new Map(this.#documents.all().map(({ uri, version }) => [uri, version])));
    this.onChecked();
  }
}
