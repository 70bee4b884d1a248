import { maxBy, oncePer, unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename, extname } from "../files/paths.ts";
import { allFiles } from "../files/search.ts";
import type { TextFile } from "../files/text-file.ts";

/** As in git, half the lines make it the same file. */
const LEAST_SIMILARITY = 0.5;
const PROSE = /\.(?:md|mdc|markdown|txt)$/i;

const linesOf = oncePer((file: TextFile) => new Set(file.text.split(/\r?\n/)));

function similarity(a: TextFile, b: TextFile): number {
  const [these, those] = [linesOf(a), linesOf(b)];
  return [...these].filter((line) => those.has(line)).length / Math.max(these.size, those.size);
}

function renameOf(old: TextFile, before: FileTree, after: FileTree): string | undefined {
  const isOfKind = (path: string): boolean =>
    PROSE.test(path) ||
    basename(path) === basename(old.path) ||
    (extname(path) !== "" && old.path.endsWith(extname(path)));
  const alike = allFiles(after)
    .filter(isOfKind)
    .flatMap((path) => (after.isLink(path) ? [] : (after.read(path) ?? [])))
    .filter((file) => file.text.length < 4 * old.text.length && similarity(old, file) >= LEAST_SIMILARITY)
    .filter(({ path }) => !before.exists(path));
  return maxBy(alike, (file) => similarity(old, file))?.path;
}

/** The new path of each of these earlier files that was renamed. Paths are absolute. */
export function renamesBetween(before: FileTree, after: FileTree, earlier: Iterable<string>): Map<string, string> {
  const gone = unique(earlier).flatMap((path) => (!after.exists(path) && before.read(path)) || []);
  // The search reads many files, which must not count as the agents' own.
  const searched = gone.length ? after.over(after.store) : after;
  return new Map(
    gone.flatMap((file) => {
      const path = renameOf(file, before, searched);
      return path ? [[file.path, path] as const] : [];
    }),
  );
}
