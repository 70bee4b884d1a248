import { LIMITS } from "../base/limits.ts";
import { number } from "../base/words.ts";
import { type FileTree, LEAVES_REPOSITORY } from "../files/file-tree.ts";
import type { FileGap } from "../findings/rule.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** Whether we gave up on a file, so that what the models made of it says nothing about the agent. */
export function isUnknown(tree: FileTree, path: string): boolean {
  const file = tree.read(path);
  return file ? file.gaps.has("content") : tree.refused.has(path) && tree.refused.get(path) !== LEAVES_REPOSITORY;
}

/** All that our own limits have left unchecked in a tree. */
export function gapsIn(tree: FileTree, prompts: readonly Prompt[]): FileGap[] {
  const refused = [...tree.refused].map(
    ([path, because]): FileGap => ({ path, of: "content", because, isHarmless: because === LEAVES_REPOSITORY }),
  );
  const long = tree.opened.filter(({ text }) => text.length > LIMITS.countedCharacters);
  const estimated = long
    .filter(
      (file) =>
        !file.gaps.has("content") && prompts.some(({ sources }) => sources.some((source) => source.file === file)),
    )
    .map(
      ({ path }): FileGap => ({
        path,
        of: "tokens",
        because: `it is longer than ${number(LIMITS.countedCharacters)} characters`,
      }),
    );
  const met = tree.opened.flatMap(({ path, gaps }) => [...gaps].map(([of, because]) => ({ path, of, because })));
  return [...refused, ...met, ...estimated];
}
