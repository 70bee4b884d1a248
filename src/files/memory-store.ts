import { cached } from "../base/collections.ts";
import { ancestors, basename, child, dirname } from "./paths.ts";
import type { Entry, EntryKind, Store } from "./store.ts";

export type MemoryEntry = string | Buffer | { link: string } | { folder: true };

function kindOf(entry: MemoryEntry | null): EntryKind | undefined {
  if (entry === null) return undefined;
  if (typeof entry === "string" || Buffer.isBuffer(entry)) return "file";
  return "link" in entry ? "link" : "folder";
}

/** Entries held in memory by absolute path, alone or laid over another store. Null hides what that store has. */
export class MemoryStore implements Store {
  readonly listsAll: boolean;
  readonly #entries = new Map<string, MemoryEntry | null>();
  readonly #names = new Map<string, Set<string>>();
  readonly #below: Store | undefined;

  constructor(entries: Iterable<readonly [path: string, entry: MemoryEntry | null]>, below?: Store) {
    this.#below = below;
    this.listsAll = !below || Boolean(below.listsAll);
    for (const [path, entry] of entries) {
      this.#entries.set(path, entry);
      for (const step of ancestors(path).slice(0, -1)) {
        cached(this.#names, dirname(step), () => new Set()).add(basename(step));
      }
    }
  }

  kindOf(path: string): EntryKind | undefined {
    const entry = this.#entries.get(path);
    if (entry !== undefined) return kindOf(entry);
    return this.#names.has(path) ? "folder" : this.#below?.kindOf(path);
  }

  list(folder: string): Entry[] {
    const names = this.#names.get(folder);
    const below = this.#below?.kindOf(folder) === "folder" ? this.#below.list(folder) : [];
    if (!names) return below;
    const own = [...names].flatMap((name) => {
      const kind = this.kindOf(child(folder, name));
      return kind ? { name, kind } : [];
    });
    return [...below.filter(({ name }) => !names.has(name)), ...own];
  }

  linkTarget(path: string): string {
    const entry = this.#entries.get(path) as { link: string } | undefined;
    return entry?.link ?? (this.#below as Store).linkTarget(path);
  }

  size(path: string): number {
    return this.#entries.has(path) ? this.read(path).length : (this.#below as Store).size(path);
  }

  read(path: string): Buffer {
    const entry = this.#entries.get(path) as string | Buffer | undefined;
    return typeof entry === "string" ? Buffer.from(entry) : (entry ?? (this.#below as Store).read(path));
  }
}
