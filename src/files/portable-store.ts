import type { FileTree } from "./file-tree.ts";
import { gitFiles } from "./git.ts";
import { ancestors, child, isWithin } from "./paths.ts";
import { isGitIgnored } from "./search.ts";
import type { Store } from "./store.ts";

/** Some agents send absolute paths, so sizes are the same on every machine only under one root. */
export const PORTABLE_ROOT = "/repo";

/** Whether a path is untracked and ignored, be it by a .gitignore, the clone's own list or the user's. */
export function ignoredIn(tree: FileTree): (path: string) => boolean {
  const { root } = tree;
  const ignored = (...flags: string[]): string[] =>
    gitFiles(root, "--ignored", "--exclude-standard", ...flags).map((name) => child(root, name.replace(/\/$/, "")));
  const forced = new Set(ignored("--cached").flatMap((path) => ancestors(path, root)));
  const untracked = new Set(ignored("--others", "--directory"));
  return (path) =>
    !forced.has(path) && (isGitIgnored(tree, path) || ancestors(path, root).some((each) => untracked.has(each)));
}

/** The files that have CRLF line ends in this checkout alone. */
function convertedIn(root: string): Set<string> {
  const names = gitFiles(root, "--eol").flatMap(
    (entry) => entry.match(/^i\/lf +w\/crlf +(?![^\t]*eol=crlf)[^\t]*\t(.+)/s)?.[1] ?? [],
  );
  return new Set(names.map((name) => child(root, name)));
}

/** A repository as every clone has it: without ignored files or converted line ends, and at `PORTABLE_ROOT`. */
export function portableStore(tree: FileTree): Store {
  const real = (path: string): string => tree.root + path.slice(PORTABLE_ROOT.length);
  const isIgnored = ignoredIn(tree);
  const converted = convertedIn(tree.root);
  const { store } = tree;
  const read = (path: string): Buffer =>
    converted.has(path)
      ? Buffer.from(store.read(path).toString("latin1").replaceAll("\r\n", "\n"), "latin1")
      : store.read(path);
  return {
    kindOf(path) {
      const kind = isWithin(path, PORTABLE_ROOT) ? store.kindOf(real(path)) : undefined;
      return kind && !isIgnored(real(path)) ? kind : undefined;
    },
    list: (folder) => store.list(real(folder)).filter(({ name }) => !isIgnored(child(real(folder), name))),
    linkTarget: (path) => store.linkTarget(real(path)),
    size: (path) => (converted.has(real(path)) ? read(real(path)).length : store.size(real(path))),
    read: (path) => read(real(path)),
  };
}
