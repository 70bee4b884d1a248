import { cached, groupBy, oncePer } from "../base/collections.ts";
import type { Unchecked } from "../base/limits.ts";
import type { FileTree } from "./file-tree.ts";
import { isIgnored, uncheckedIgnores } from "./ignore-files.ts";
import { ancestors, child } from "./paths.ts";
import { type Folder, type Walk, walkOf } from "./walk.ts";

/** The repository's files that git does not ignore and whose name passes the test, shallowest first. */
export function findFiles(tree: FileTree, isWanted: (name: string) => boolean): string[] {
  const found: string[] = [];
  for (const { path, names, ignoreFiles } of walkOf(tree).folders.values()) {
    for (const name of names) {
      if (isWanted(name) && !isIgnored(child(path, name), ignoreFiles)) found.push(child(path, name));
    }
  }
  return found;
}

const positionsIn = oncePer(
  ({ folders }: Walk) => new Map([...folders.values()].map((folder, position) => [folder, position])),
);

const searchesOf = oncePer((_: Walk) => new Map<string, readonly string[]>());

/** As `findFiles`, for exact names, without going through every file again. */
export function findNamed(tree: FileTree, names: readonly string[]): readonly string[] {
  const walk = walkOf(tree);
  return cached(searchesOf(walk), names.join("/"), () => searchFor(walk, names));
}

function searchFor(walk: Walk, names: readonly string[]): string[] {
  const places = [...new Set(names)].flatMap((name) => walk.holders(name).map((folder) => ({ name, folder })));
  const positionOf = (folder: Folder): number => positionsIn(walk).get(folder) ?? 0;
  if (names.length > 1) places.sort((a, b) => positionOf(a.folder) - positionOf(b.folder));
  return places.flatMap(({ name, folder: { path, ignoreFiles } }) =>
    isIgnored(child(path, name), ignoreFiles) ? [] : child(path, name),
  );
}

const samplesOf = oncePer((_: Walk) => new Map<number, readonly string[]>());

/** From up to `most` folders, spread over the repository, one file of each ending. */
export function sampleFiles(tree: FileTree, most: number): readonly string[] {
  const walk = walkOf(tree);
  return cached(samplesOf(walk), most, () => sampleOf([...walk.folders.values()], most));
}

function sampleOf(folders: readonly Folder[], most: number): string[] {
  const step = Math.ceil(folders.length / most);
  return folders
    .filter((_, index) => index % step === 0)
    .flatMap(({ path, names, ignoreFiles }) =>
      [...groupBy(names, (name) => name.slice(name.indexOf(".") + 1)).values()]
        .slice(0, most)
        .map(([name]) => child(path, name))
        .filter((file) => !isIgnored(file, ignoreFiles)),
    );
}

const filesIn = oncePer(({ folders }: Walk): readonly string[] =>
  [...folders.values()].flatMap(({ path, names }) => names.map((name) => child(path, name))),
);

/** Every file in the folders that git does not ignore, the ignored files among them. */
export const allFiles = (tree: FileTree): readonly string[] => filesIn(walkOf(tree));

/** The repository's folders that git does not ignore, shallowest first. */
export function allFolders(tree: FileTree): string[] {
  return [...walkOf(tree).folders.keys()];
}

const hiddenFoldersIn = oncePer(({ folders }: Walk): readonly string[] =>
  [...folders.keys()].filter((folder) => folder.includes("/.")),
);

/** As `allFolders`, for those whose path ends in one of these names, such as ".claude" or ".claude/rules". */
export function foldersNamed(tree: FileTree, names: readonly string[]): string[] {
  const endings = names.map((name) => `/${name}`);
  // Nearly all that agents look for are hidden, and few folders are.
  const folders = names.every((name) => name.startsWith(".")) ? hiddenFoldersIn(walkOf(tree)) : allFolders(tree);
  return folders.filter((folder) => endings.some((ending) => folder.endsWith(ending)));
}

/** Whether a `.gitignore` covers a path under the root, or a folder above it. */
export function isGitIgnored(tree: FileTree, path: string): boolean {
  const { folders } = walkOf(tree);
  const above = folders.has(path) ? undefined : ancestors(path, tree.root).find((folder) => folders.has(folder));
  const ignoreFiles = folders.get(above ?? "")?.ignoreFiles ?? [];
  return (
    path !== child(tree.root, ".git") &&
    isIgnored(tree.isFolder(path) && !tree.isLink(path) ? `${path}/` : path, ignoreFiles)
  );
}

/** The patterns that our limits leave unmatched, in each `.gitignore` of the repository. */
export function uncheckedIgnoreFiles(tree: FileTree): Unchecked[] {
  return findNamed(tree, [".gitignore"]).flatMap((path) => {
    const file = tree.read(path);
    return file ? uncheckedIgnores(file) : [];
  });
}
