import { type Connection, TextDocuments } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { pathOfUri } from "./uris.ts";

interface Opened {
  document: TextDocument;
  path: string;
  firstVersion: number;
  /** Higher for a later edit, and 0 before the first. */
  edited: number;
}

interface Listener {
  /** A document was opened, saved or closed. */
  touched(uri: string): void;
  edited(): void;
}

/** The editor's documents, by real path. A file and a link to it are two documents, of which the last one edited counts. */
export class OpenDocuments {
  readonly #byUri = new Map<string, Opened>();
  #edits = 0;

  constructor(connection: Connection, listener: Listener) {
    const documents = new TextDocuments(TextDocument);
    documents.onDidOpen(({ document }) => {
      const path = pathOfUri(document.uri);
      if (path) this.#byUri.set(document.uri, { document, path, firstVersion: document.version, edited: 0 });
      listener.touched(document.uri);
    });
    documents.onDidChangeContent(({ document }) => {
      const opened = this.#byUri.get(document.uri);
      // The library tells of an opening in this way too.
      if (!opened || opened.firstVersion === document.version) return;
      Object.assign(opened, { document, edited: ++this.#edits });
      listener.edited();
    });
    documents.onDidSave(({ document }) => listener.touched(document.uri));
    documents.onDidClose(({ document }) => {
      this.#byUri.delete(document.uri);
      listener.touched(document.uri);
    });
    documents.listen(connection);
  }

  /** The document that counts for each real path. */
  get byPath(): Map<string, TextDocument> {
    const ordered = [...this.#byUri.values()].sort((a, b) => a.edited - b.edited);
    return new Map(ordered.map(({ path, document }) => [path, document]));
  }

  /** By URI. */
  get versions(): Map<string, number> {
    return new Map([...this.#byUri].map(([uri, { document }]) => [uri, document.version]));
  }

  pathOf(uri: string): string | undefined {
    return this.#byUri.get(uri)?.path;
  }

  urisOf(path: string): string[] {
    return [...this.#byUri].flatMap(([uri, opened]) => (opened.path === path ? uri : []));
  }
}
