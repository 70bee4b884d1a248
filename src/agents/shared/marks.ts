import { child } from "../../files/paths.ts";
import { foldersNamed } from "../../files/search.ts";
import type { AgentContext } from "./agent.ts";
import { foldersWith } from "./folders.ts";

// A mark is the name of a file that shows an agent to be in use, or of a folder with a closing slash.

const nameOf = (mark: string): string => mark.replace(/\/$/, "");

export function hasMarkAtRoot({ tree }: AgentContext, marks: readonly string[]): boolean {
  return marks.some((mark) => tree.exists(child(tree.root, nameOf(mark))));
}

/** Looks at the root and in each of the project's own folders. */
export function hasMark(context: AgentContext, marks: readonly string[]): boolean {
  if (hasMarkAtRoot(context, marks)) return true;
  const { tree, isOwn } = context;
  const folders = foldersNamed(tree, marks.filter((mark) => mark.endsWith("/")).map(nameOf));
  const files = marks.filter((mark) => !mark.endsWith("/"));
  return [...folders, ...foldersWith(tree, files)].some(isOwn);
}
