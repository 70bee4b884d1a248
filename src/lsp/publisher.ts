import type { Connection, Diagnostic } from "vscode-languageserver";

/** Sends only the diagnostics that have changed, and clears those of a file that has none any more. */
export class Publisher {
  readonly #connection: Connection;
  #sent = new Map<string, string>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `all` is by URI. An open document is told of each of its versions, so that the editor knows that its marks are current. */
  publish(all: ReadonlyMap<string, Diagnostic[]>, versions: ReadonlyMap<string, number>): void {
    const sent = new Map<string, string>();
    const present = new Set([...all.keys(), ...versions.keys()]);
    // Clearing comes first: an editor may spell a URI in another way than we did before it opened the file.
    for (const uri of [...[...this.#sent.keys()].filter((each) => !present.has(each)), ...present]) {
      const params = { uri, version: versions.get(uri), diagnostics: all.get(uri) ?? [] };
      const text = JSON.stringify(params);
      if (present.has(uri)) sent.set(uri, text);
      if (text !== this.#sent.get(uri)) void this.#connection.sendDiagnostics(params);
    }
    this.#sent = sent;
  }
}
