import { cached, oncePer } from "../base/collections.ts";
import type { CachingStore } from "./caching-store.ts";
import type { FileTree } from "./file-tree.ts";
import { type IgnoreFile, isIgnored } from "./ignore-files.ts";
import { ancestors, basename, child, dirname } from "./paths.ts";
import type { Entry } from "./store.ts";

const NEVER_ENTERED = /^(?:\.[gG][iI][tT]|node_modules)$/;

export interface Folder {
  path: string;
  /** Of all that is no folder. */
  names: readonly string[];
  /** The paths of the folders in it that are entered. */
  inner: readonly string[];
  /** Nearest first. */
  ignoreFiles: readonly IgnoreFile[];
}

/** The one walk of the repository. It leaves out ignored folders and other repositories inside this one. */
export interface Walk {
  /** Shallowest first. */
  folders: ReadonlyMap<string, Folder>;
  /** The folders that hold a file of each name, in the same order. */
  holders(name: string): readonly Folder[];
  /** What could not be read on the way, and why. */
  refused: readonly (readonly [path: string, because: string])[];
}

function visit(tree: FileTree, path: string, above: readonly IgnoreFile[], isRepository: boolean): Folder | undefined {
  const entries = path === tree.root ? tree.list(path) : tree.listInner(path);
  const names: string[] = [];
  const inner: string[] = [];
  // Someone who runs us from home means "my agents", not "every project on this disk".
  const descends = isRepository || (tree.root !== tree.home && tree.root !== dirname(tree.root));
  for (let index = 0; index < entries.length; index++) {
    const { name, kind } = entries[index] as Entry;
    if (name === ".git" && isRepository && path !== tree.root) return undefined;
    if (kind !== "folder") names.push(name);
    else if (descends && !NEVER_ENTERED.test(name)) inner.push(child(path, name));
  }
  const file = names.includes(".gitignore") && tree.read(child(path, ".gitignore"));
  const ignoreFiles = file ? [{ prefix: child(path, ""), file }, ...above] : above;
  return { path, names, inner: inner.filter((folder) => !isIgnored(`${folder}/`, ignoreFiles)), ignoreFiles };
}

/** `known` gives the folders that need no new look. */
function walkWith(tree: FileTree, known?: (path: string) => Folder | undefined): Walk {
  const folders = new Map<string, Folder>();
  const isRepository = tree.exists(child(tree.root, ".git"));
  const earlier = tree.refused.size;
  const enter = (path: string, above: readonly IgnoreFile[]): void => {
    const folder = known?.(path) ?? visit(tree, path, above, isRepository);
    if (folder) folders.set(path, folder);
  };
  enter(tree.root, []);
  for (const { inner, ignoreFiles } of folders.values()) for (const path of inner) enter(path, ignoreFiles);
  // Few names are ever asked for, so a search for each beats an index of them all.
  const holders = new Map<string, Folder[]>();
  const all = [...folders.values()];
  return {
    folders,
    holders: (name) => cached(holders, name, () => all.filter(({ names }) => names.includes(name))),
    refused: [...tree.refused].slice(earlier),
  };
}

/** Edits leave most of the repository as it is, and mostly leave every name where it is too. */
function walkAfterEdits(tree: FileTree, below: FileTree, changed: readonly string[]): Walk {
  if (changed.some((path) => /\/\.git(?:ignore)?(?:\/|$)/.test(path))) return walkWith(tree);
  const before = walkOf(below);
  const isListed = (each: FileTree, path: string): boolean =>
    each.list(dirname(path)).some(({ name, kind }) => name === basename(path) && kind !== "folder");
  const moved = changed.filter((path) => !isListed(below, path) || !isListed(tree, path));
  if (moved.length === 0) return before;
  const stale = new Set(moved.flatMap((path) => ancestors(path)));
  const walk = walkWith(tree, (path) => (stale.has(path) ? undefined : before.folders.get(path)));
  return { ...walk, refused: [...before.refused, ...walk.refused] };
}

const walksOver = oncePer((_: CachingStore) => new Map<string, Walk>());

export const walkOf = oncePer((tree: FileTree): Walk => {
  const { edited } = tree.store;
  const walk = cached(walksOver(tree.store), `${tree.root}\0${tree.home}`, () =>
    edited ? walkAfterEdits(tree, tree.over(edited.below), edited.paths) : walkWith(tree),
  );
  for (const [path, because] of walk.refused) tree.refused.set(path, because);
  return walk;
});
