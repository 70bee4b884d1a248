import { cached, compareText, oncePer } from "../base/collections.ts";
import { MemoryStore } from "./memory-store.ts";
import { ancestors, basename, dirname, isWithin } from "./paths.ts";
import type { Entry, EntryKind, Store } from "./store.ts";

/** Some disks take one name for another that differs in letter case or in how its accents are written. */
const PLAIN_NAME = /^[\w.-]*\w$/;
const bySmallName = oncePer((listing: Entry[]) => new Map(listing.map((entry) => [entry.name.toLowerCase(), entry])));

/** Most listings come sorted, which takes far less time to see than to sort them again. */
function sortedByName(entries: Entry[]): Entry[] {
  const isSorted = entries.every((entry, index) => index === 0 || (entries[index - 1] as Entry).name < entry.name);
  return isSorted ? entries : entries.sort((a, b) => compareText(a.name, b.name));
}

/** Asks another store each question once. Trees that share it share their listings and their files' bytes. */
export class CachingStore implements Store {
  readonly listsAll: boolean | undefined;
  /** Set where this is another store with some files changed. */
  edited: { below: CachingStore; paths: readonly string[] } | undefined;
  /** The first store that has the same names and links as this one, whatever the bytes of its files. */
  layout: CachingStore = this;
  readonly #source: Store;
  #kinds = new Map<string, EntryKind | undefined>();
  #listings = new Map<string, Entry[]>();
  #bytes = new Map<string, Buffer>();

  constructor(source: Store) {
    this.#source = source;
    this.listsAll = source.listsAll;
  }

  /** This store with these files' bytes in place of its own. Null removes a file. */
  withFiles(files: readonly (readonly [path: string, bytes: Buffer | null])[]): CachingStore {
    const store = new CachingStore(new MemoryStore(files, this));
    store.edited = { below: this, paths: files.map(([path]) => path) };
    if (files.every(([path, bytes]) => bytes && this.#bytes.has(path))) store.layout = this.layout;
    return store;
  }

  /** A copy that asks again about these paths, all that is in them and the folders above them. */
  forgetting(paths: readonly string[]): CachingStore {
    const kept = <Value>(answers: Map<string, Value>): Map<string, Value> =>
      new Map([...answers].filter(([known]) => !paths.some((path) => isWithin(known, path) || isWithin(path, known))));
    const copy = new CachingStore(this.#source);
    [copy.#kinds, copy.#listings, copy.#bytes] = [kept(this.#kinds), kept(this.#listings), kept(this.#bytes)];
    return copy;
  }

  /** Whether a change at this path has made an earlier answer wrong. A folder that was listed may be another by now. */
  isOutdatedAt(path: string): boolean {
    try {
      const kind = this.#source.kindOf(path);
      if (kind === "link" || this.#listings.has(path)) return true;
      if (this.#bytes.has(path)) return kind !== "file" || !this.#bytes.get(path)?.equals(this.#source.read(path));
      return ancestors(path).some((step) => {
        const listing = this.#listings.get(dirname(step));
        const now = this.#source.kindOf(step);
        const isListedWrongly =
          listing && step !== dirname(step) && listing.find(({ name }) => name === basename(step))?.kind !== now;
        return isListedWrongly || (this.#kinds.has(step) && this.#kinds.get(step) !== now);
      });
    } catch {
      return true;
    }
  }

  kindOf(path: string): EntryKind | undefined {
    return this.kindIn(dirname(path), basename(path), path);
  }

  /** As `kindOf`, for a caller that has the path's parts at hand. */
  kindIn(folder: string, name: string, path: string): EntryKind | undefined {
    return cached(this.#kinds, path, () => {
      // The walk has listed most folders, which spares asking the disk about each name that an agent looks for.
      const listing = this.listsAll ? this.#listings.get(folder) : undefined;
      if (!listing || !PLAIN_NAME.test(name)) return this.#source.kindOf(path);
      const alike = bySmallName(listing).get(name.toLowerCase());
      return alike && (alike.name === name ? alike.kind : this.#source.kindOf(path));
    });
  }

  /** Sorted by name. */
  list(folder: string): Entry[] {
    if (this.layout !== this) return this.layout.list(folder);
    return cached(this.#listings, folder, () => sortedByName(this.#source.list(folder)));
  }

  linkTarget(path: string): string {
    return this.#source.linkTarget(path);
  }

  size(path: string): number {
    return this.#bytes.get(path)?.length ?? this.#source.size(path);
  }

  /** As `read`, for a search through many files, which are not worth keeping. */
  skim(path: string): Buffer {
    return this.#bytes.get(path) ?? this.#source.read(path);
  }

  read(path: string): Buffer {
    return cached(this.#bytes, path, () => this.#source.read(path));
  }
}
