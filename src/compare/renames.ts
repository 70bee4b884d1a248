import { cached, maxBy, oncePer } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { resolve } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";

/** As in git, half the lines make it the same file. */
const LEAST_SIMILARITY = 0.5;

const linesOf = oncePer((file: TextFile) => new Set(file.text.split(/\r?\n/)));

function similarity(a: TextFile, b: TextFile): number {
  const [these, those] = [linesOf(a), linesOf(b)];
  return [...these].filter((line) => those.has(line)).length / Math.max(these.size, those.size);
}

/** Gives the path that a file had in the earlier tree, looking among `candidates`. Paths are as the user sees them. */
export function renamesBetween(
  before: FileTree,
  after: FileTree,
  candidates: Iterable<string>,
): (path: string) => string {
  const read = (tree: FileTree, path: string): TextFile | undefined => tree.read(resolve(tree.root, path));
  const gone = [...new Set(candidates)].flatMap((path) => (!read(after, path) && read(before, path)) || []);
  const answers = new Map<string, string>();
  return (path) =>
    cached(answers, path, () => {
      const file = gone.length && !read(before, path) && read(after, path);
      const best = file && maxBy(gone, (other) => similarity(file, other));
      return best && similarity(file, best) >= LEAST_SIMILARITY ? before.show(best.path) : path;
    });
}
