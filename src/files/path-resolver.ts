import { cached, oncePer } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import type { CachingStore } from "./caching-store.ts";
import { ancestors, basename, child, dirname, isWindowsPath, isWithin, resolve } from "./paths.ts";
import type { EntryKind } from "./store.ts";

export const LEAVES_REPOSITORY = "it links outside the repository";

/** What may be read. */
export interface Reach {
  root: string;
  /** Set where all that lies outside the bounds is open too. */
  home: string | undefined;
  bounds: string;
}

/** What a path leads to. */
export interface Target {
  path: string;
  kind: EntryKind;
  /** Whether its content may be read. */
  isOpen: boolean;
}

interface Resolved {
  target: Target | undefined;
  /** Set where a longer path may go on from here. That holds for a folder above the root too, which is no target. */
  folder: Target | undefined;
  /** The path to blame, and the reason as the end of a sentence. */
  refusal: readonly [path: string, because: string] | undefined;
}

const NOTHING: Resolved = { target: undefined, folder: undefined, refusal: undefined };
const refused = (path: string, because: string): Resolved => ({ ...NOTHING, refusal: [path, because] });

/** Follows the links in a path, and never looks beyond its reach. */
export class PathResolver {
  /** The real path of each link that it has followed. */
  readonly links = new Set<string>();
  readonly #store: CachingStore;
  readonly #reach: Reach;
  readonly #known = new Map<string, Resolved>();

  constructor(store: CachingStore, reach: Reach) {
    this.#store = store;
    this.#reach = reach;
  }

  resolve(path: string): Resolved {
    const known = this.#known.get(path);
    if (known) return known;
    const found = this.#follow(path, 0);
    const resolved: Resolved =
      found.target?.kind === "special" ? { ...found, refusal: [path, "it is not a regular file"] } : found;
    this.#known.set(path, resolved);
    return resolved;
  }

  /** False where "no such file" would only mean that we did not look. */
  mayLookAt(path: string): boolean {
    return path === this.#reach.root || path === this.#reach.bounds || this.#mayOpen(dirname(path));
  }

  /** The kind of an entry of a real folder, with a link as a link. */
  kindIn(folder: Target, name: string, path = child(folder.path, name)): EntryKind | undefined {
    if (!folder.isOpen) return undefined;
    try {
      return this.#store.kindIn(folder.path, name, path);
    } catch {
      // Prose that only looks like a path can be too long for one, or hold a NUL.
      return undefined;
    }
  }

  /** `.git` can hold a token, so only its presence shows. A path with a `..` in it only seems to be inside. */
  #mayOpen(path: string): boolean {
    const { root, home, bounds } = this.#reach;
    if (home === undefined) return isWithin(path, bounds) && !/\/\.(?:git|\.)(?:\/|$)/i.test(path.slice(bounds.length));
    // Windows logs in to whatever host a path on another share names.
    const isOnDiskOf = (own: string): boolean => isWindowsPath(own) && ancestors(own).at(-1) === ancestors(path).at(-1);
    return !path.startsWith("//") || [root, home].some(isOnDiskOf);
  }

  #at(path: string, kind: EntryKind): Resolved {
    const found = { path, kind, isOpen: this.#mayOpen(path) };
    const target = found.isOpen || this.mayLookAt(path) ? found : undefined;
    return { target, folder: kind === "folder" ? found : undefined, refusal: undefined };
  }

  /** The root and the folders above it are real folders, which need no look. */
  #isGiven(path: string): boolean {
    return isWithin(this.#reach.root, path) || isWithin(this.#reach.bounds, path);
  }

  /** `link` is the first link on the way here. */
  #follow(path: string, hops: number, link?: string): Resolved {
    const parent = dirname(path);
    if (parent === path || this.#isGiven(path)) return this.#at(path, "folder");
    // On the way along a link, a refusal must name that link, so an earlier answer serves only if it found a folder.
    const known = link ? this.#known.get(parent) : this.resolve(parent);
    const { folder, target, refusal } = known && (known.folder || !link) ? known : this.#follow(parent, hops, link);
    if (!folder) return refusal && !target ? refused(...refusal) : NOTHING;
    const name = basename(path);
    // A string that is used again keeps its hash.
    const real = folder.path === parent ? path : child(folder.path, name);
    if (real !== path && this.#isGiven(real)) return this.#at(real, "folder");
    if (link && !folder.isOpen) return refused(link, LEAVES_REPOSITORY);
    const kind = this.kindIn(folder, name, real);
    if (kind !== "link") return kind ? this.#at(real, kind) : NOTHING;
    if (hops >= LIMITS.linkHops)
      return refused(link ?? real, `its links go round in a loop, or more than ${LIMITS.linkHops} deep`);
    this.links.add(real);
    return this.#follow(resolve(folder.path, this.#store.linkTarget(real)), hops + 1, link ?? real);
  }
}

const resolversOf = oncePer((_: CachingStore) => new Map<string, PathResolver>());

/** Trees share a resolver where they differ only in the bytes of their files. */
export function resolverFor(store: CachingStore, reach: Reach): PathResolver {
  const { layout } = store;
  const key = `${reach.root}\0${reach.home}\0${reach.bounds}`;
  return cached(resolversOf(layout), key, () => new PathResolver(layout, reach));
}
