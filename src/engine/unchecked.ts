import type { Outcome } from "../agents/shared/agent.ts";
import { groupBy, oncePer } from "../base/collections.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { FileTree } from "../files/file-tree.ts";
import { LEAVES_REPOSITORY } from "../files/path-resolver.ts";
import { basename, child, dirname } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";

const isUnparsed = (path: string, unchecked: readonly Unchecked[]): boolean =>
  unchecked.some((each) => each.path === path && each.of === "content");

/** Whether we gave up on a file, so that what the models made of it says nothing about the agent. */
export function isUnknown(tree: FileTree, path: string, unchecked: readonly Unchecked[]): boolean {
  if (tree.read(path)) return isUnparsed(path, unchecked);
  const folder = tree.realPath(dirname(path));
  const because = tree.refused.get(path) ?? (folder && tree.refused.get(child(folder, basename(path))));
  return because !== undefined && because !== LEAVES_REPOSITORY;
}

/** Why the tokens that we give for a file are not to be trusted. */
const uncheckedSize = oncePer(({ path, text, isUtf16 }: TextFile): Unchecked | undefined => {
  // Text in UTF-16 has NULs too, and a finding of its own.
  if (text.includes("\0") && !isUtf16) {
    return { path, of: "binary", because: "it holds NUL bytes" };
  }
  if (text.length <= LIMITS.countedCharacters) return undefined;
  return { path, of: "tokens", because: `it is longer than ${number(LIMITS.countedCharacters)} characters` };
});

/** All that our own limits have left unchecked in a tree, with the first reason for each part of a file. */
export function uncheckedIn(
  tree: FileTree,
  outcome: Outcome,
  others: readonly Pick<Outcome, "unchecked">[] = [],
): Unchecked[] {
  const refused = [...tree.refused].map(
    ([path, because]): Unchecked => ({ path, of: "content", because, isHarmless: because === LEAVES_REPOSITORY }),
  );
  const met = [outcome, ...others].flatMap(({ unchecked = [] }) => unchecked);
  const isSent = (file: TextFile): boolean =>
    outcome.prompts.some(({ sources }) =>
      sources.some((source) => source.file === file && source.status !== "skipped"),
    );
  const sizes = tree.opened.flatMap((file) => {
    const size = uncheckedSize(file);
    return size && !isUnparsed(file.path, met) && isSent(file) ? size : [];
  });
  const byPart = groupBy([...refused, ...met, ...sizes], ({ path, of }) => `${of} ${path}`);
  return [...byPart.values()].map(([first]) => first);
}
