import type { Outcome } from "../agents/shared/agent.ts";
import { LIMITS, type Unchecked } from "../base/limits.ts";
import { number } from "../base/words.ts";
import { type FileTree, LEAVES_REPOSITORY } from "../files/file-tree.ts";
import { basename, child, dirname } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";

/** Whether we gave up on a file, so that what the models made of it says nothing about the agent. */
export function isUnknown(tree: FileTree, path: string): boolean {
  const file = tree.read(path);
  if (file) return file.gaps.has("content");
  const folder = tree.realPath(dirname(path));
  const because = tree.refused.get(path) ?? (folder && tree.refused.get(child(folder, basename(path))));
  return because !== undefined && because !== LEAVES_REPOSITORY;
}

/** Why the tokens that we give for a file are not to be trusted. */
function sizeGap({ path, text, isUtf16 }: TextFile): Unchecked | undefined {
  // Text in UTF-16 has NULs too, and a finding of its own.
  if (text.includes("\0") && !isUtf16) {
    return { path, of: "binary", because: "it holds NUL bytes" };
  }
  if (text.length <= LIMITS.countedCharacters) return undefined;
  return { path, of: "tokens", because: `it is longer than ${number(LIMITS.countedCharacters)} characters` };
}

/** All that our own limits have left unchecked in a tree. */
export function uncheckedIn(tree: FileTree, { prompts, unchecked = [] }: Outcome): Unchecked[] {
  const refused = [...tree.refused].map(
    ([path, because]): Unchecked => ({ path, of: "content", because, isHarmless: because === LEAVES_REPOSITORY }),
  );
  const met = tree.opened.flatMap(({ path, gaps }) => [...gaps].map(([of, because]) => ({ path, of, because })));
  const odd = tree.opened.flatMap((file) => {
    const gap = file.gaps.has("content") ? undefined : sizeGap(file);
    const isSent =
      gap &&
      prompts.some(({ sources }) => sources.some((source) => source.file === file && source.status !== "skipped"));
    return isSent ? gap : [];
  });
  return [...refused, ...unchecked, ...met, ...odd];
}
