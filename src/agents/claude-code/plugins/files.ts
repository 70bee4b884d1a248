import { compareText, groupBy } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { dirname, isWithin, relative } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { markdownFiles } from "../folders.ts";
import { type ClaudePlugin, type Part, pathsOf } from "./plugin.ts";

export interface PartFile {
  file: TextFile;
  /** The folders between the place that was named and the file. */
  folders: string[];
}

export function readIn(tree: FileTree, { root, isCached }: ClaudePlugin, path: string): TextFile | undefined {
  const leaves = isCached && !isWithin(tree.realPath(path) ?? "", tree.realPath(root) ?? root);
  return leaves ? undefined : tree.read(path);
}

export const ignoringCase = (a: string, b: string): number => compareText(a.toLowerCase(), b.toLowerCase());

/** By name, depth first, except that the first file of a folder takes its siblings with it. */
function inListingOrder(paths: readonly string[]): string[] {
  const sorted = paths.toSorted((a, b) => ignoringCase(a.replaceAll("/", "\0"), b.replaceAll("/", "\0")));
  return [...groupBy(sorted, dirname).values()].flat();
}

/** The Markdown files of a part, each once, in the order in which they are listed. */
export function markdownOf(tree: FileTree, plugin: ClaudePlugin, part: Part): PartFile[] {
  const seen = new Set<string | undefined>();
  const isNew = (path: string): boolean => !seen.has(tree.realPath(path)) && Boolean(seen.add(tree.realPath(path)));
  return pathsOf(plugin, part).flatMap((place) =>
    (place.endsWith(".md") && tree.isFile(place) ? [place] : inListingOrder(markdownFiles(tree, place)))
      .filter(isNew)
      .flatMap((path) => readIn(tree, plugin, path) ?? [])
      .map((file) => ({
        file,
        folders: file.path === place ? [] : relative(place, dirname(file.path)).split("/").filter(Boolean),
      })),
  );
}
