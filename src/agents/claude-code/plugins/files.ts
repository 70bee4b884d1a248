import { compareText } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, dirname, isWithin, relative } from "../../../files/paths.ts";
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

/** Sorts a folder's files before its subfolders. */
const sortKey = ({ file, folders }: PartFile): string => [...folders, `\0${basename(file.path)}`].join("\x01");

/** The Markdown files of a part, each once, in the order in which they are listed. */
export function markdownOf(tree: FileTree, plugin: ClaudePlugin, part: Part): PartFile[] {
  const seen = new Set<string | undefined>();
  const isNew = (path: string): boolean => !seen.has(tree.realPath(path)) && Boolean(seen.add(tree.realPath(path)));
  return pathsOf(plugin, part).flatMap((place) =>
    (place.endsWith(".md") && tree.isFile(place) ? [place] : markdownFiles(tree, place))
      .filter(isNew)
      .flatMap((path) => readIn(tree, plugin, path) ?? [])
      .map((file) => ({
        file,
        folders: file.path === place ? [] : relative(place, dirname(file.path)).split("/").filter(Boolean),
      }))
      .sort((a, b) => ignoringCase(sortKey(a), sortKey(b))),
  );
}
