import { cached } from "../base/collections.ts";
import { isWithin } from "./paths.ts";
import type { Entry, EntryKind, Store } from "./store.ts";

/** Asks another store each question once. Trees that share it share their listings and their files' bytes. */
export class CachingStore implements Store {
  readonly #source: Store;
  #kinds = new Map<string, EntryKind | undefined>();
  #listings = new Map<string, Entry[]>();
  #bytes = new Map<string, Buffer>();

  constructor(source: Store) {
    this.#source = source;
  }

  /** A copy that asks again about these paths, all that is in them and the folders above them. */
  forgetting(paths: readonly string[]): CachingStore {
    const kept = <Value>(answers: Map<string, Value>): Map<string, Value> =>
      new Map([...answers].filter(([known]) => !paths.some((path) => isWithin(known, path) || isWithin(path, known))));
    const copy = new CachingStore(this.#source);
    [copy.#kinds, copy.#listings, copy.#bytes] = [kept(this.#kinds), kept(this.#listings), kept(this.#bytes)];
    return copy;
  }

  kindOf(path: string): EntryKind | undefined {
    return cached(this.#kinds, path, () => this.#source.kindOf(path));
  }

  list(folder: string): Entry[] {
    return cached(this.#listings, folder, () => this.#source.list(folder));
  }

  linkTarget(path: string): string {
    return this.#source.linkTarget(path);
  }

  size(path: string): number {
    return this.#bytes.get(path)?.length ?? this.#source.size(path);
  }

  read(path: string): Buffer {
    return cached(this.#bytes, path, () => this.#source.read(path));
  }
}
