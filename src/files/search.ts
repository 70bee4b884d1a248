import type ignore from "ignore";
import { lazyLibrary } from "../base/built.ts";
import { groupBy, oncePer } from "../base/collections.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { FileTree } from "./file-tree.ts";
import { isSimpleEnough, uncheckedPatterns } from "./glob.ts";
import { ancestors, child, dirname } from "./paths.ts";
import type { TextFile } from "./text-file.ts";

const ignoreLibrary = lazyLibrary<typeof ignore>("ignore");
const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** A matcher for patterns in the style of `.gitignore`. */
export function gitignoreMatcher(patterns: readonly string[]): ignore.Ignore {
  return ignoreLibrary()({ ignorecase: false, allowRelativePaths: true }).add(patterns.filter(isSimpleEnough));
}

const patternsOf = (file: TextFile): string[] =>
  file.text.split(/\r?\n/).filter((line) => line !== "" && !line.startsWith("#"));

/** The matcher for a `.gitignore`, or a file like it. */
export const ignoreFileMatcher = oncePer(
  (file: TextFile): ignore.Ignore => gitignoreMatcher(patternsOf(file).slice(0, LIMITS.ignorePatterns)),
);

/** The patterns of such a file that our limits leave unmatched. */
export const uncheckedIgnores = oncePer((file: TextFile): Unchecked[] => {
  const patterns = patternsOf(file);
  if (patterns.length <= LIMITS.ignorePatterns) return uncheckedPatterns(file, patterns);
  return [{ path: file.path, of: "patterns", because: `it has over ${number(LIMITS.ignorePatterns)} patterns` }];
});

interface IgnoreFile {
  prefix: string;
  matcher: ignore.Ignore;
}

interface Folder {
  path: string;
  names: string[];
  /** Nearest first. */
  ignoreFiles: IgnoreFile[];
}

function isIgnored(path: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { prefix, matcher } of ignoreFiles) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The one walk of the repository. It leaves out ignored folders and other repositories inside this one. */
const walk = oncePer((tree: FileTree): Folder[] => {
  const folders: Folder[] = [];
  const queue = [{ path: tree.root, ignoreFiles: [] as IgnoreFile[] }];
  const isRepository = tree.exists(child(tree.root, ".git"));
  // Someone who runs us from home means "my agents", not "every project on this disk".
  const descends = isRepository || (tree.root !== tree.home && tree.root !== dirname(tree.root));
  for (let { path, ignoreFiles } of queue) {
    const entries = tree.list(path);
    if (isRepository && path !== tree.root && entries.some(({ name }) => name === ".git")) continue;
    const rules = entries.some(({ name }) => name === ".gitignore") && tree.read(child(path, ".gitignore"));
    if (rules) {
      const matcher = ignoreFileMatcher(rules);
      ignoreFiles = [{ prefix: child(path, ""), matcher }, ...ignoreFiles];
    }
    const names: string[] = [];
    for (const { name, kind } of entries) {
      if (kind !== "folder") names.push(name);
      else if (descends && !NEVER_ENTERED.has(name) && !isIgnored(`${child(path, name)}/`, ignoreFiles)) {
        queue.push({ path: child(path, name), ignoreFiles });
      }
    }
    folders.push({ path, names, ignoreFiles });
  }
  return folders;
});

/** The repository's files that git does not ignore and whose name passes the test, shallowest first. */
export function findFiles(tree: FileTree, isWanted: (name: string) => boolean): string[] {
  const found: string[] = [];
  for (const { path, names, ignoreFiles } of walk(tree)) {
    for (const name of names) {
      if (isWanted(name) && !isIgnored(child(path, name), ignoreFiles)) found.push(child(path, name));
    }
  }
  return found;
}

const foldersByName = oncePer((tree: FileTree) => {
  const index = new Map<string, number[]>();
  for (const [position, { names }] of walk(tree).entries()) {
    for (const name of names) if (!index.get(name)?.push(position)) index.set(name, [position]);
  }
  return index;
});

/** As `findFiles`, for exact names, without going through every file again. */
export function findNamed(tree: FileTree, names: readonly string[]): string[] {
  const places = [...new Set(names)].flatMap(
    (name) =>
      foldersByName(tree)
        .get(name)
        ?.map((position) => ({ name, position })) ?? [],
  );
  return places
    .sort((a, b) => a.position - b.position)
    .flatMap(({ name, position }) => {
      const { path, ignoreFiles } = walk(tree)[position] as Folder;
      return isIgnored(child(path, name), ignoreFiles) ? [] : child(path, name);
    });
}

/** From up to `most` folders, spread over the repository, one file of each ending. */
export function sampleFiles(tree: FileTree, most: number): string[] {
  const folders = walk(tree);
  const step = Math.ceil(folders.length / most);
  return folders.flatMap(({ path, names, ignoreFiles }, index) => {
    const kinds = index % step === 0 ? [...groupBy(names, (name) => name.slice(name.indexOf(".") + 1)).values()] : [];
    return kinds
      .slice(0, most)
      .map(([name]) => child(path, name))
      .filter((file) => !isIgnored(file, ignoreFiles));
  });
}

/** Every file in the folders that git does not ignore, the ignored files among them. */
export const allFiles = oncePer((tree: FileTree): readonly string[] =>
  walk(tree).flatMap(({ path, names }) => names.map((name) => child(path, name))),
);

/** The repository's folders that git does not ignore, shallowest first. */
export function allFolders(tree: FileTree): string[] {
  return walk(tree).map(({ path }) => path);
}

const walkedFolders = oncePer((tree: FileTree) => new Map(walk(tree).map((folder) => [folder.path, folder])));

/** Whether a `.gitignore` covers a path under the root, or a folder above it. */
export function isGitIgnored(tree: FileTree, path: string): boolean {
  const folders = walkedFolders(tree);
  const above = folders.has(path) ? undefined : ancestors(path, tree.root).find((folder) => folders.has(folder));
  const ignoreFiles = folders.get(above ?? "")?.ignoreFiles ?? [];
  return (
    path !== child(tree.root, ".git") &&
    isIgnored(tree.isFolder(path) && !tree.isLink(path) ? `${path}/` : path, ignoreFiles)
  );
}

/** The same for each `.gitignore` of the repository. */
export function uncheckedIgnoreFiles(tree: FileTree): Unchecked[] {
  return findNamed(tree, [".gitignore"]).flatMap((path) => {
    const file = tree.read(path);
    return file ? uncheckedIgnores(file) : [];
  });
}
