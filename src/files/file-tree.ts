import { cached, oncePer } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { UsageError } from "../base/usage-error.ts";
import { number } from "../base/words.ts";
import { CachingStore } from "./caching-store.ts";
import { ancestors, basename, child, dirname, isWindowsPath, isWithin, resolve } from "./paths.ts";
import type { Entry, EntryKind, Store } from "./store.ts";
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
export const LEAVES_REPOSITORY = "it links outside the repository";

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

interface Target {
  path: string;
  kind: EntryKind;
}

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
  readonly #targets = new Map<string, Target | undefined>();
  readonly #listings = new Map<string, Entry[]>();
  readonly #bytes = new Map<string, Buffer | undefined>();
  readonly #files = new Map<string, TextFile | undefined>();

  constructor(store: Store, { root, home, bounds = root }: TreeOptions) {
    this.#bounds = bounds;
    this.store = store instanceof CachingStore ? store : new CachingStore(store);
    this.root = root;
    this.home = home ?? EMPTY_HOME;
    this.seesOutside = home !== undefined;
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
    return folder?.kind === "folder" && this.#kindOf(child(folder.path, basename(path))) === "link";
  }

  /** A folder's entries, sorted by name, with links as links. Empty if there is no such folder. */
  list(folder: string): readonly Entry[] {
    const target = this.#target(folder);
    return target?.kind === "folder" && this.#mayOpen(target.path) ? this.#entries(target.path, folder) : [];
  }

  /** As `list`, for the walk: a folder that a listing gave as one, and that is not `.git`, needs no more checks. */
  listInner(folder: string): readonly Entry[] {
    return this.#entries(folder, folder);
  }

  /** The same object for each call with one path, so what follows from its text alone can be kept with `oncePer`. */
  read(path: string): TextFile | undefined {
    return cached(this.#files, path, () => {
      const target = this.#target(path);
      if (target?.kind !== "file" || !this.#mayOpen(target.path)) return undefined;
      const bytes = cached(this.#bytes, target.path, () => this.#attempt(path, () => this.#readBytes(target.path)));
      return bytes && cached(filesHolding(bytes), path, () => new TextFile(path, bytes));
    });
  }

  /** As `read`, for a file that is wanted only if it holds one of these words. */
  readIfHolding(path: string, words: readonly string[]): TextFile | undefined {
    const target = this.#target(path);
    if (target?.kind !== "file" || !this.#mayOpen(target.path)) return undefined;
    const bytes = this.#attempt(path, () =>
      this.store.size(target.path) > LIMITS.fileBytes ? undefined : this.store.skim(target.path),
    );
    return words.some((word) => bytes?.includes(word)) ? this.read(path) : undefined;
  }

  /** The files that have been read so far. */
  get opened(): TextFile[] {
    return [...this.#files.values()].filter((file) => file !== undefined);
  }

  /** The real paths of those files. */
  get readPaths(): string[] {
    return [...this.#bytes.keys()];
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

  /** `.git` can hold a token, so only its presence shows. A path with a `..` in it only seems to be inside. */
  #mayOpen(path: string): boolean {
    if (this.seesOutside) return !this.#isOnOtherShare(path);
    return isWithin(path, this.#bounds) && !/\/\.(?:git|\.)(?:\/|$)/i.test(path.slice(this.#bounds.length));
  }

  /** Windows logs in to whatever host such a path names. */
  #isOnOtherShare(path: string): boolean {
    const isOnDiskOf = (own: string): boolean => isWindowsPath(own) && ancestors(own).at(-1) === ancestors(path).at(-1);
    return path.startsWith("//") && ![this.root, this.home].some(isOnDiskOf);
  }

  #kindOf(path: string): EntryKind | undefined {
    if (!this.mayLookAt(path)) return undefined;
    try {
      return this.store.kindOf(path);
    } catch {
      // Prose that only looks like a path can be too long for one, or hold a NUL.
      return undefined;
    }
  }

  /** False where "no such file" would only mean that we did not look. */
  mayLookAt(path: string): boolean {
    return path === this.root || path === this.#bounds || this.#mayOpen(dirname(path));
  }

  #target(path: string): Target | undefined {
    return cached(this.#targets, path, () => {
      const target = this.#follow(path, 0);
      if (target?.kind === "special") this.refused.set(path, "it is not a regular file");
      return target && this.mayLookAt(target.path) ? target : undefined;
    });
  }

  /** The root and the folders above it are real folders, which need no look. */
  #isGiven(path: string): boolean {
    return isWithin(this.root, path) || isWithin(this.#bounds, path);
  }

  #follow(path: string, hops: number, link?: string): Target | undefined {
    const parent = dirname(path);
    if (parent === path || this.#isGiven(path)) return { path, kind: "folder" };
    const folder = this.#targets.get(parent) ?? this.#follow(parent, hops, link);
    if (folder?.kind !== "folder") return undefined;
    const real = child(folder.path, basename(path));
    if (this.#isGiven(real)) return { path: real, kind: "folder" };
    if (link && !this.mayLookAt(real)) this.refused.set(link, LEAVES_REPOSITORY);
    const kind = this.#kindOf(real);
    if (kind === "folder" && real === path) this.#targets.set(path, { path, kind });
    if (kind !== "link") return kind && { path: real, kind };
    if (hops >= LIMITS.linkHops) {
      this.refused.set(link ?? real, `its links go round in a loop, or more than ${LIMITS.linkHops} deep`);
      return undefined;
    }
    const written = this.store.linkTarget(real);
    return this.#follow(resolve(folder.path, written), hops + 1, link ?? real);
  }
}
