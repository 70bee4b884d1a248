import { cached, oncePer, sum, unique } from "../../base/collections.ts";
import { count, list, quote } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { glob, globMatcher, isSimpleEnough, uncheckedPatterns } from "../../files/glob.ts";
import { ignoresPath } from "../../files/ignore-files.ts";
import {
  ancestors,
  basename,
  child,
  dirname,
  isAbsolute,
  isWithin,
  resolve,
  resolveWritten,
} from "../../files/paths.ts";
import { findFiles } from "../../files/search.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { OPENCODE } from "./data.ts";
import { hasPlaceholder, textOf } from "./placeholders.ts";

export interface Matches extends Loaded {
  paths: string[];
  /** It may match files that we did not look for. */
  isPartial: boolean;
}

const WILDCARD = /[*?[{(]/;
const memoOf = oncePer((_: FileTree) => ({
  globs: new Map<string, string[]>(),
  misses: new Map<ConfigNode, Problem[]>(),
}));
const isRooted = (pattern: string): boolean => pattern.startsWith("~/") || isAbsolute(pattern);

function isIgnoredAtRoot(tree: FileTree, relative: string): boolean {
  const file = tree.read(child(tree.root, ".gitignore"));
  return Boolean(file && ignoresPath(file, relative));
}

function matchesFrom(tree: FileTree, pattern: string, folder: string): string[] {
  if (!WILDCARD.test(pattern)) return [resolve(folder, pattern)].filter((path) => tree.isFile(path));
  return cached(memoOf(tree).globs, `${folder}\0${pattern}`, () => glob(tree, pattern, folder));
}

function problemAt(entry: ConfigNode, kind: Problem["kind"], message: Problem["message"], text: string): Problem {
  return { kind, agent: OPENCODE, at: entry.place, subject: entry.string, message, remedy: { text } };
}

function missOf(entry: ConfigNode, why: string, text: string): Problem {
  const message: Message = (agents) => [`${quote(entry.string ?? "")} brings no file into ${agents}`, why];
  const { line, column } = entry.place;
  const literal = /^(["'])(?:\\.|.)*?\1/.exec(entry.file.line(line).slice(column - 1))?.[0];
  return {
    ...problemAt(entry, "broken-import", message, text),
    endColumn: literal ? column + literal.length : undefined,
  };
}

/** A pattern is not at fault if it serves a start in some other folder, or names a file that each user may add. */
function relativeMiss(tree: FileTree, entry: ConfigNode, pattern: string): Problem[] {
  const [bare, folder] = [pattern.replace(/^\.\//, ""), dirname(entry.file.path)];
  if (matchesFrom(tree, pattern, folder).length > 0) {
    const why = "Paths start from the working directory and its parents, not from the config file.";
    return [missOf(entry, why, `Write ${quote(child(tree.show(folder), bare), 200)}.`)];
  }
  if (!isWithin(folder, tree.root) || bare.startsWith("../")) return [];
  if (bare.includes(".local.") || isIgnoredAtRoot(tree, bare)) return [];
  const isMatch = globMatcher([`**/${bare}`]);
  if (findFiles(tree, globMatcher([basename(bare)])).some(isMatch)) return [];
  const isFolder = tree.isFolder(resolve(tree.root, bare));
  const advice = isFolder
    ? `It is a folder: write ${quote(child(bare, "*.md"), 200)}.`
    : "Correct the path, or remove the entry.";
  return [missOf(entry, "", advice)];
}

/** Only the last part of an absolute or `~/` pattern is a glob. */
function rootedMatches(tree: FileTree, entry: ConfigNode, pattern: string): Matches {
  const path = resolveWritten(pattern, tree.root, tree.home);
  const paths = matchesFrom(tree, basename(path), dirname(path));
  if (paths.length > 0) return { paths, isPartial: false };
  if (dirname(path).includes("*")) {
    const why = "In an absolute or ~/ pattern, wildcards work only in the file name.";
    return { paths, problems: [missOf(entry, why, "List each folder in an entry of its own.")], isPartial: false };
  }
  const isPartial = !tree.mayLookAt(path);
  return { paths, problems: isPartial ? [] : [missOf(entry, "", "Correct the path, or remove the entry.")], isPartial };
}

/** The first folder on the way to a file that is not the project's own: node_modules, or one that git ignores. */
function foreignFolder(tree: FileTree, path: string): string | undefined {
  const folders = isWithin(path, tree.root) ? ancestors(dirname(path), tree.root).slice(0, -1) : [];
  return folders.findLast(
    (folder) => basename(folder) === "node_modules" || isIgnoredAtRoot(tree, `${tree.show(folder)}/`),
  );
}

/** A folder that the pattern names is wanted, ignored or not. */
function strayProblems(tree: FileTree, entry: ConfigNode, paths: string[]): Problem[] {
  if (!entry.string?.includes("**/")) return [];
  const named = entry.string.split("/");
  const strays = paths.flatMap((path) => {
    const folder = foreignFolder(tree, path);
    return folder && !named.includes(basename(folder)) ? { path, folder } : [];
  });
  if (strays.length === 0) return [];
  const folders = list(unique(strays.map(({ folder }) => tree.show(folder))), 3);
  const message: Message = (agents) => [
    `${quote(entry.string ?? "")} also brings ${count(strays.length, "file")} from ${folders} into ${agents}`,
    "Patterns take no notice of .gitignore.",
  ];
  const problem = problemAt(entry, "unscoped-rule", message, "Start the pattern with the folders that you mean.");
  const tokens = sum(strays, ({ path }) => countTokens(tree.read(path)?.text ?? ""));
  return [{ ...problem, size: { value: tokens, unit: "token" } }];
}

/** The files that one entry of `instructions` names. A relative one is tried from each folder of the path. */
export function matchEntry(context: AgentContext, entry: ConfigNode, path: readonly string[]): Matches {
  const { tree } = context;
  const pattern = textOf(context, entry) ?? "";
  const isUnknown = !tree.seesOutside && hasPlaceholder(entry.string ?? "");
  if (pattern === "" || isUnknown || !isSimpleEnough(pattern))
    return { paths: [], isPartial: entry.string !== "", unchecked: uncheckedPatterns(entry.file, [pattern]) };
  if (isRooted(pattern)) return rootedMatches(tree, entry, pattern);
  // Outside git the path runs to the top of the disk, all of which `**` would have us walk.
  const folders = path.filter(
    (folder) =>
      !pattern.includes("**") || (dirname(folder) !== folder && (folder === tree.root || !isWithin(tree.root, folder))),
  );
  const paths = folders.flatMap((folder) => matchesFrom(tree, pattern, folder));
  const isPartial =
    folders.length < path.length || (!tree.seesOutside && pattern.startsWith("../") && paths.length === 0);
  const isMiss = paths.length === 0 && !tree.refused.has(resolve(tree.root, pattern));
  const problems = isMiss
    ? cached(memoOf(tree).misses, entry, () => relativeMiss(tree, entry, pattern))
    : strayProblems(tree, entry, paths);
  return { paths, problems, isPartial };
}
