import { pathToFileURL } from "node:url";
import type { Connection, Diagnostic } from "vscode-languageserver";
import { ancestors, dirname, isWithin } from "../files/paths.ts";
import { diagnosticsIn, notChecked } from "./diagnostics.ts";
import { OpenDocuments } from "./open-documents.ts";
import { Publisher } from "./publisher.ts";
import { pathOfUri, pathsChangedAt } from "./uris.ts";
import { FolderWatcher } from "./watcher.ts";
import type { View, Workspace } from "./workspace.ts";
import type { Identify } from "./workspace-edit.ts";
import { Workspaces } from "./workspaces.ts";

/** A pause in typing of this many milliseconds starts a check. Text that is replaced sooner is never checked. */
const PAUSE = 100;

/** What the editor has open, and the marks that follow from it. */
export class EditorState {
  readonly #connection: Connection;
  readonly #documents: OpenDocuments;
  /** The real path of each of the editor's folders, by URI. */
  readonly #folders = new Map<string, string>();
  readonly #workspaces = new Workspaces();
  readonly #publisher: Publisher;
  readonly #changedOnDisk = new Set<string>();
  readonly #watcher = new FolderWatcher((path) => this.#noteChange(path));
  #timer: NodeJS.Timeout | undefined;
  /** Whether the editor tells of changes on disk. Even then it tells only of those in its own folders. */
  editorWatches = false;
  /** Called after each check. */
  onChecked = (): void => {};

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#publisher = new Publisher(connection);
    this.#documents = new OpenDocuments(connection, {
      touched: (uri) => {
        this.changedOnDisk(uri);
        this.#keepWorkspaces();
      },
      edited: () => this.checkSoon(),
    });
  }

  changeFolders(added: readonly { uri: string }[], removed: readonly { uri: string }[] = []): void {
    for (const { uri } of removed) this.#folders.delete(uri);
    for (const { uri } of added) {
      const path = pathOfUri(uri);
      if (path) this.#folders.set(uri, path);
    }
    this.checkSoon();
    this.#keepWorkspaces();
  }

  changedOnDisk(uri: string): void {
    for (const path of pathsChangedAt(uri)) this.#noteChange(path);
  }

  /** The present view of the repository that holds a document, and the document's real path. */
  find(uri: string): { view: View; path: string } | undefined {
    this.#takeInChanges();
    const path = this.#documents.pathOf(uri) ?? pathOfUri(uri);
    try {
      const view = path && this.#workspaces.of(path)?.view;
      return view ? { view, path } : undefined;
    } catch {
      // The document's diagnostic says why. An error for each lens and hover would only say it again.
      return undefined;
    }
  }

  readonly identify: Identify = (path) => {
    const open = this.#documents.byPath.get(path);
    return { uri: open?.uri ?? this.#uriOf(path), version: open?.version ?? null, text: open?.getText() };
  };

  checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#watcher.watch(new Set());
  }

  /** The editor may have reached its folder through a link. */
  #uriOf(path: string): string {
    const [uri, folder] = [...this.#folders].find(([, real]) => isWithin(path, real)) ?? [];
    if (!uri || !folder) return pathToFileURL(path).href;
    return (
      uri.replace(/\/$/, "") + pathToFileURL(path).href.slice(pathToFileURL(folder).href.replace(/\/$/, "").length)
    );
  }

  #keepWorkspaces(): void {
    this.#workspaces.keep([...this.#folders.values()], [...this.#documents.byPath.keys()]);
  }

  #noteChange(path: string): void {
    this.#changedOnDisk.add(path);
    // A build that writes without a pause must not put the check off for ever.
    if (!this.#timer) this.checkSoon();
  }

  #takeInChanges(): void {
    const texts = [...this.#documents.byPath].map(([path, document]) => [path, document.getText()] as const);
    for (const workspace of this.#workspaces.all) {
      const { root } = workspace.tree;
      workspace.refresh([...this.#changedOnDisk].filter((path) => isWithin(path, root)));
      workspace.show(new Map(texts.filter(([path]) => isWithin(path, root))));
    }
    this.#changedOnDisk.clear();
  }

  /** Its diagnostics by real path, and the files that they rest on. */
  #examine(workspace: Workspace): { marks: Map<string, Diagnostic[]>; read: string[] } {
    try {
      const { view } = workspace;
      return { marks: diagnosticsIn(view), read: view.session.tree.readPaths };
    } catch (error) {
      const mark = notChecked(error);
      this.#connection.console.error(`${workspace.tree.root}: ${mark.message}`);
      const open = [...this.#documents.byPath.keys()].filter((path) => isWithin(path, workspace.tree.root));
      return { marks: new Map(open.map((path) => [path, [mark]])), read: open };
    }
  }

  #check(): void {
    this.#timer = undefined;
    this.#takeInChanges();
    const all = new Map<string, Diagnostic[]>();
    const folders = new Set<string>();
    for (const workspace of this.#workspaces.all) {
      const { root } = workspace.tree;
      const { marks, read } = this.#examine(workspace);
      for (const [path, diagnostics] of marks) {
        // A repository inside this one speaks for its own files, once it is open.
        if ((this.#workspaces.of(path) ?? workspace) !== workspace) continue;
        const open = this.#documents.urisOf(path);
        for (const uri of open.length ? open : [this.#uriOf(path)]) all.set(uri, diagnostics);
      }
      for (const folder of [root, ...read.flatMap((path) => ancestors(dirname(path), root))]) folders.add(folder);
    }
    const told = this.editorWatches ? [...this.#folders.values()] : [];
    this.#watcher.watch(new Set([...folders].filter((folder) => !told.some((each) => isWithin(folder, each)))));
    this.#publisher.publish(all, this.#documents.versions);
    this.onChecked();
  }
}
