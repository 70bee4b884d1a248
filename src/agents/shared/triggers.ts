import { list } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { globMatcher, isSimpleEnough } from "../../files/glob.ts";
import { isWithin, relative } from "../../files/paths.ts";
import type { Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "./agent.ts";
import type { Field } from "./loose-fields.ts";
import { missedBelow } from "./top-level-globs.ts";

/** Parts a text at the commas that are outside braces. */
export function splitPatterns(text: string): string[] {
  return (text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((pattern) => pattern.trim()).filter(Boolean);
}

export function patternTrigger(tree: FileTree, { at, patterns }: Field): Trigger {
  const { root } = tree;
  let matcher: ((path: string) => boolean) | undefined;
  const matches = (path: string): boolean => {
    // A negated pattern in a list would match nearly every path.
    matcher ??= globMatcher(
      patterns.map((pattern) => pattern.replace(/^\.?\//, "")),
      { nonegate: true },
    );
    return isWithin(path, root) && matcher(relative(root, path));
  };
  // Where the editor may match a file that we do not, the patterns are not to be judged by `matches`.
  const isExact = patterns.every(isSimpleEnough) && !missedBelow(tree, patterns);
  const scope = isExact ? { at, patterns } : undefined;
  return { when: `a file that matches ${list(patterns, 3, "or")} is read`, matches, scope };
}

export function folderTrigger(tree: FileTree, folder: string): Trigger {
  return { when: `a file under ${tree.show(folder)} is read`, matches: (path) => isWithin(path, folder) };
}

/** With no trigger a source is in the first request. It loses its trigger once a read has brought it in. */
export function arrival({ reads }: AgentContext, trigger?: Trigger): Pick<Source, "load" | "trigger"> {
  if (!trigger) return { load: "start" };
  return reads.some((path) => trigger.matches?.(path)) ? { load: "on-demand" } : { load: "on-demand", trigger };
}
