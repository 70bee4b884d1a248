import { cached, oncePer } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { UsageError } from "../base/usage-error.ts";
import { number } from "../base/words.ts";
import { CachingStore } from "./caching-store.ts";
import { type PathResolver, resolverFor, type Target } from "./path-resolver.ts";
import { basename, child, dirname, isWithin } from "./paths.ts";
import type { Entry, Store } from "./store.ts";
import { TextFile } from "./text-file.ts";

export interface TreeOptions {
  /** The real path of the repository. */
  root: string;
  /** The user's home folder. Giving it opens all that lies outside the root. */
  home?: string;
  /** The folder that may be read and from which paths are shown, where that is not the root. */
  bounds?: string;
}

/** Stands in for home when the user's own is closed to us. */
const EMPTY_HOME = "/nonexistent";
const EMPTY_PROJECT = `${EMPTY_HOME}/project`;

const RUN_LIMITS = {
  runBytes: `${LIMITS.runBytes / 2 ** 20} MiB of the agents' files`,
  runEntries: `${number(LIMITS.runEntries)} files and folders`,
};

function hasTooManyLines(bytes: Buffer): boolean {
  if (bytes.length <= LIMITS.fileLines) return false;
  let lines = 0;
  for (let at = bytes.indexOf(10); at !== -1 && lines <= LIMITS.fileLines; at = bytes.indexOf(10, at + 1)) lines++;
  return lines > LIMITS.fileLines;
}

/** A file that two trees share is one object, so what was worked out from it in one holds in the other. */
const filesHolding = oncePer((_: Buffer) => new Map<string, TextFile>());

/** The files that agents see. It follows links, keeps reads inside the root, and reads each file once. */
export class FileTree {
  readonly root: string;
  readonly home: string;
  /** Whether files outside the root may be read. */
  readonly seesOutside: boolean;
  /** Paths that were asked for but not read, each with the reason as the end of a sentence. */
  readonly refused = new Map<string, string>();
  readonly store: CachingStore;
  readonly #bounds: string;
  readonly #spent = { runBytes: 0, runEntries: 0 };
  readonly #resolver: PathResolver;
  readonly #listings = new Map<string, Entry[]>();
  readonly #bytes = new Map<string, Buffer | undefined>();
  readonly #files = new Map<string, TextFile | undefined>();

  constructor(store: Store, { root, home, bounds = root }: TreeOptions) {
    this.#bounds = bounds;
    this.store = store instanceof CachingStore ? store : new CachingStore(store);
    this.root = root;
    this.home = home ?? EMPTY_HOME;
    this.seesOutside = home !== undefined;
    this.#resolver = resolverFor(this.store, { root, home, bounds });
  }

  /** The same root and home, with other files. */
  over(store: Store): FileTree {
    return new FileTree(store, {
      root: this.root,
      home: this.seesOutside ? this.home : undefined,
      bounds: this.#bounds,
    });
  }

  /** The same files, as seen by someone with an empty home folder who works in an empty project. */
  fromElsewhere(): FileTree {
    return new FileTree(this.store, { root: EMPTY_PROJECT, bounds: this.root });
  }

  /** Like the three below, this follows links: a dangling one does not exist. */
  exists(path: string): boolean {
    return this.#target(path) !== undefined;
  }

  isFile(path: string): boolean {
    return this.#target(path)?.kind === "file";
  }

  isFolder(path: string): boolean {
    return this.#target(path)?.kind === "folder";
  }

  realPath(path: string): string | undefined {
    return this.#target(path)?.path;
  }

  /** Whether the last part of the path is a link, wherever it leads. */
  isLink(path: string): boolean {
    const folder = this.#target(dirname(path));
    return folder?.kind === "folder" && this.#resolver.kindIn(folder, basename(path)) === "link";
  }

  /** A folder's entries, sorted by name, with links as links. Empty if there is no such folder. */
  list(folder: string): readonly Entry[] {
    const target = this.#target(folder);
    return target?.kind === "folder" && target.isOpen ? this.#entries(target.path, folder) : [];
  }

  /** As `list`, for the walk: a folder that a listing gave as one, and that is not `.git`, needs no more checks. */
  listInner(folder: string): readonly Entry[] {
    return this.#entries(folder, folder);
  }

  /** The same object for each call with one path, so what follows from its text alone can be kept with `oncePer`. */
  read(path: string): TextFile | undefined {
    const target = this.#target(path);
    if (target?.kind !== "file" || !target.isOpen) return undefined;
    return cached(this.#files, path, () => {
      const bytes = cached(this.#bytes, target.path, () => this.#attempt(path, () => this.#readBytes(target.path)));
      return bytes && cached(filesHolding(bytes), path, () => new TextFile(path, bytes));
    });
  }

  /** As `read`, for a file that is wanted only if it holds one of these words. */
  readIfHolding(path: string, words: readonly string[]): TextFile | undefined {
    const target = this.#target(path);
    if (target?.kind !== "file" || !target.isOpen) return undefined;
    const bytes = this.#attempt(path, () =>
      this.store.size(target.path) > LIMITS.fileBytes ? undefined : this.store.skim(target.path),
    );
    return words.some((word) => bytes?.includes(word)) ? this.read(path) : undefined;
  }

  /** The files that have been read so far. */
  get opened(): TextFile[] {
    return [...this.#files.values()].filter((file) => file !== undefined);
  }

  /** The real paths of those files, and of the links that were followed. */
  get readPaths(): string[] {
    return [...this.#bytes.keys(), ...this.#resolver.links];
  }

  /** A path as the user sees it: relative to the root, else under `~`, else absolute. */
  readonly show = (path: string): string => {
    if (isWithin(path, this.#bounds)) return path === this.#bounds ? "." : path.slice(child(this.#bounds, "").length);
    return isWithin(path, this.home) ? `~${path.slice(this.home.length)}` : path;
  };

  #entries(real: string, asked: string): Entry[] {
    return cached(this.#listings, real, () => {
      const entries = this.#attempt(asked, () => this.store.list(real)) ?? [];
      this.#spend("runEntries", entries.length, asked);
      return entries;
    });
  }

  #readBytes(path: string): Buffer {
    if (this.store.size(path) > LIMITS.fileBytes) throw new Error(`it is over ${LIMITS.fileBytes / 2 ** 20} MiB`);
    const bytes = this.store.read(path);
    this.#spend("runBytes", bytes.length, path);
    if (hasTooManyLines(bytes)) throw new Error(`it has over ${number(LIMITS.fileLines)} lines`);
    return bytes;
  }

  #spend(limit: keyof typeof RUN_LIMITS, amount: number, path: string): void {
    this.#spent[limit] += amount;
    if (this.#spent[limit] <= LIMITS[limit]) return;
    throw new UsageError(
      `This run has passed its limit of ${RUN_LIMITS[limit]}, at ${this.show(path)}. Add folders that no agent needs to .gitignore, or check one part with --root.`,
    );
  }

  #attempt<T>(path: string, access: () => T): T | undefined {
    try {
      return access();
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      this.refused.set(path, code ? `it cannot be read (${code})` : message);
      return undefined;
    }
  }

  /** False where "no such file" would only mean that we did not look. */
  mayLookAt(path: string): boolean {
    return this.#resolver.mayLookAt(path);
  }

  #target(path: string): Target | undefined {
    const { target, refusal } = this.#resolver.resolve(path);
    if (refusal) this.refused.set(...refusal);
    return target;
  }
}
