import type { FileTree } from "../../../files/file-tree.ts";
import { child } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { filesUnder, readAll } from "../../shared/file-lists.ts";
import { findSkillFiles } from "../../shared/skill-files.ts";

export function skillFilesIn(tree: FileTree, folder: string): string[] {
  return findSkillFiles(tree, folder, { maxDepth: Infinity, entersSkills: false, enters: (name) => name[0] !== "." });
}

export function markdownIn(tree: FileTree, folder: string): string[] {
  return tree.list(folder).flatMap(({ name }) => (name.endsWith(".md") ? child(folder, name) : []));
}

export function filesEndingIn(tree: FileTree, folder: string, ending: string): TextFile[] {
  const paths = filesUnder(tree, folder).filter((path) => path.endsWith(ending));
  return readAll(tree, paths);
}
