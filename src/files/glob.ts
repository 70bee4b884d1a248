import { relative as hostRelative } from "node:path";
import type fastGlob from "fast-glob";
import type picomatch from "picomatch";
import { lazyLibrary } from "../base/built.ts";
import { compareText } from "../base/collections.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { FileTree } from "./file-tree.ts";
import { child, resolve } from "./paths.ts";
import type { TextFile } from "./text-file.ts";

const picomatchLibrary = lazyLibrary<typeof picomatch>("picomatch");
const fastGlobLibrary = lazyLibrary<typeof fastGlob>("fast-glob");

/** How many ways there are through a pattern's braces and brackets, roughly. */
function alternativesIn(pattern: string): number {
  const choices = (group: string): number => {
    const [, from, to] = /^([^.,}]+)\.\.([^.,}]+)/.exec(group) ?? [];
    const range = from ? Math.abs(Number(to) - Number(from)) + 1 || 26 : 2;
    return Math.max(range, group.split(/[,|]/).length);
  };
  return pattern
    .split(/[{(]/)
    .slice(1)
    .reduce((product, group) => product * choices(group), 1);
}

/** Matchers backtrack, so some patterns could run for minutes. This says what makes one such. */
export function whyTooComplex(pattern: string): string | undefined {
  if (pattern.length > LIMITS.patternCharacters) return `is longer than ${number(LIMITS.patternCharacters)} characters`;
  const stars = (text: string): number => text.match(/\*+|!\(|\]\+/g)?.length ?? 0;
  if (stars(pattern) > LIMITS.wildcards || stars(pattern.replace(/(?<![^/])\*+(?![^/])/g, "")) > LIMITS.nameWildcards) {
    return `has over ${LIMITS.wildcards} wildcards, or over ${LIMITS.nameWildcards} inside names`;
  }
  if (/[*+]\([^)]*[|*?+({]|[)}]\+|(?:[*+]\(.*){2}/.test(pattern)) return "repeats a group that has choices of its own";
  const isWide = alternativesIn(pattern) > LIMITS.patternAlternatives;
  return isWide ? `has over ${LIMITS.patternAlternatives} alternatives` : undefined;
}

/** A pattern that is too complex matches nothing. */
export function isSimpleEnough(pattern: string): boolean {
  return whyTooComplex(pattern) === undefined;
}

/** Says so if one of a file's patterns is too complex, since we take it to match nothing. */
export function uncheckedPatterns({ path }: TextFile, patterns: readonly string[]): Unchecked[] {
  const why = patterns.map(whyTooComplex).find(Boolean);
  return why ? [{ path, of: "patterns", because: `a pattern ${why}` }] : [];
}

/** Tests a path against glob patterns. Dot files match. */
export function globMatcher(
  patterns: readonly string[],
  options?: picomatch.PicomatchOptions,
): (path: string) => boolean {
  const usable = patterns.filter((pattern) => pattern !== "" && isSimpleEnough(pattern));
  if (usable.length === 0) return () => false;
  const matches = picomatchLibrary()(usable, { dot: true, ...options });
  return (path) => matches(path);
}

function direntOf(name: string, isFolder: boolean): object {
  const no = (): boolean => false;
  const special = { isBlockDevice: no, isCharacterDevice: no, isFIFO: no, isSocket: no, isSymbolicLink: no };
  return { name, isFile: () => !isFolder, isDirectory: () => isFolder, ...special };
}

/** The files that a pattern matches from `folder`, sorted. Ignored files match; `**` enters no linked folder. */
export function glob(tree: FileTree, pattern: string, folder: string): string[] {
  if (pattern === "" || !isSimpleEnough(pattern)) return [];
  // fast-glob looks through the tree, so it works on any store and stays inside the tree's boundary.
  // It makes paths absolute in this machine's way, which on Windows puts a drive before a root that has none.
  const inTree = (path: string): string => resolve(folder, hostRelative(child(folder, ""), path));
  const stat = (path: string): object => direntOf("", tree.isFolder(inTree(path)));
  const readdirSync = (path: string): object[] =>
    tree.list(inTree(path)).map(({ name, kind }) => direntOf(name, kind === "folder"));
  const fs = { lstatSync: stat, statSync: stat, readdirSync } as unknown as fastGlob.FileSystemAdapter;
  const matches = fastGlobLibrary().sync(pattern, { cwd: child(folder, ""), dot: true, fs });
  return matches
    .map((match) => resolve(folder, match))
    .filter((path) => tree.isFile(path))
    .sort(compareText);
}
