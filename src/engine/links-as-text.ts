import type { Agent } from "../agents/shared/agent.ts";
import { unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { ancestors, child, dirname, isWithin, resolve } from "../files/paths.ts";
import { type TextFile, topOf } from "../files/text-file.ts";
import type { Message, Problem } from "../prompt/problem.ts";
import type { Prompt } from "../prompt/prompt.ts";

const MAX_TARGET_LENGTH = 260;
/** Git adds no line end, unlike an editor. */
const RELATIVE_PATH = /^[^/\n\0][^\n\0]*$/;

/** What a file would lead to if it were a link. Without core.symlinks, git writes a link's target as a file's text. */
export function linkedAsText(tree: FileTree, { path, text }: TextFile): string | undefined {
  if (text.length > MAX_TARGET_LENGTH || !RELATIVE_PATH.test(text)) return undefined;
  const target = resolve(dirname(tree.realPath(path) ?? path), text);
  return target !== path && tree.exists(target) ? target : undefined;
}

/** Files that stand where the agent expects a folder, or an entry of that folder. */
function inFolders(tree: FileTree, { contentFolders = [] }: Agent): string[] {
  return contentFolders.flatMap((name) => {
    const folder = child(tree.root, name);
    const entries = tree.list(folder).filter(({ kind }) => kind === "file");
    return [...ancestors(folder, tree.root), ...entries.map((entry) => child(folder, entry.name))];
  });
}

/** The links that were checked out as text, where the prompt lacks what they lead to. */
export function linksAsText(tree: FileTree, agent: Agent, { sources, passedOver, cwd }: Prompt): Problem[] {
  const dropped = passedOver.filter(({ reason }) => reason === "invalid").map(({ path }) => path);
  const unsent = [...dropped, ...(cwd === tree.root ? inFolders(tree, agent) : [])].filter((path) => tree.isFile(path));
  const short = sources.filter(({ file }) => file && file.text.length <= MAX_TARGET_LENGTH);
  const files = [...short.map(({ file }) => file), ...unsent.map((path) => tree.read(path))];
  return unique(files).flatMap((file): Problem[] => {
    const target = file && linkedAsText(tree, file);
    if (!target || sources.some(({ path = "" }) => isWithin(path, target))) return [];
    const message: Message = (agents) => [
      `This file holds only a path, so the content of ${tree.show(target)} is not given to ${agents}`,
      "Git writes a link that way where core.symlinks is off, as it often is on Windows.",
    ];
    const text =
      "Run git config core.symlinks true and check the file out again, or put a copy or an import in its place.";
    return [{ kind: "altered-text", agent, at: topOf(file.path), message, remedy: { text } }];
  });
}
