import type fastGlob from "fast-glob";
import type picomatch from "picomatch";
import { lazyLibrary } from "../base/built.ts";
import { compareText } from "../base/collections.ts";
import type { FileTree } from "./file-tree.ts";
import { child, resolve } from "./paths.ts";

const picomatchLibrary = lazyLibrary<typeof picomatch>("picomatch");
const fastGlobLibrary = lazyLibrary<typeof fastGlob>("fast-glob");

export const MAX_WILDCARDS = 6;
const MAX_PATTERN_LENGTH = 1000;

/** Matchers backtrack, so a pattern with many wildcards could run for minutes. Such a one matches nothing. */
export function isTame(pattern: string): boolean {
  return pattern.length <= MAX_PATTERN_LENGTH && (pattern.match(/\*+|\+\(|\.\.\w+\}/g)?.length ?? 0) <= MAX_WILDCARDS;
}

/** Tests a path against glob patterns. Dot files match. */
export function globMatcher(
  patterns: readonly string[],
  options?: picomatch.PicomatchOptions,
): (path: string) => boolean {
  const usable = patterns.filter((pattern) => pattern !== "" && isTame(pattern));
  if (usable.length === 0) return () => false;
  const matches = picomatchLibrary()(usable, { dot: true, ...options });
  return (path) => matches(path);
}

function direntOf(name: string, isFolder: boolean): object {
  return { name, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: () => false };
}

/** The files that a pattern matches from `folder`, sorted. Ignored files match; `**` enters no linked folder. */
export function glob(tree: FileTree, pattern: string, folder: string): string[] {
  if (pattern === "" || !isTame(pattern)) return [];
  // fast-glob looks through the tree, so it works on any store and stays inside the tree's boundary.
  const stat = (path: string): object => direntOf("", tree.isFolder(resolve(path)));
  const readdirSync = (path: string): object[] =>
    tree.list(resolve(path)).map(({ name, kind }) => direntOf(name, kind === "folder"));
  const fs = { lstatSync: stat, statSync: stat, readdirSync } as unknown as fastGlob.FileSystemAdapter;
  const matches = fastGlobLibrary().sync(pattern, { cwd: child(folder, ""), dot: true, fs });
  return matches
    .map((match) => resolve(folder, match))
    .filter((path) => tree.isFile(path))
    .sort(compareText);
}
