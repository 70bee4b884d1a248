import { list } from "../../base/words.ts";
import { globMatcher, isSimpleEnough } from "../../files/glob.ts";
import { isWithin, relative } from "../../files/paths.ts";
import type { Trigger } from "../../prompt/prompt.ts";
import type { Field } from "../shared/loose-fields.ts";

export const isCatchAll = (pattern: string): boolean => ["**", "**/*", "*"].includes(pattern);

/** A trigger for patterns that are matched from `root`, each as `widen` rewrites it. */
export function scopeTrigger(
  scope: Field,
  root: string,
  widen: (pattern: string) => string,
  ignoresCase = false,
): Trigger {
  const { at, patterns } = scope;
  let matcher: ((path: string) => boolean) | undefined;
  const matches = (path: string): boolean => {
    matcher ??= globMatcher(
      patterns.map((pattern) => widen(pattern).replace(/^\.?\//, "")),
      { nonegate: true, nocase: ignoresCase },
    );
    return isWithin(path, root) && matcher(relative(root, path));
  };
  const isExact = patterns.every((pattern) => isSimpleEnough(widen(pattern)));
  return {
    when: `a file that matches ${list(patterns, 3, "or")} is read`,
    matches,
    scope: isExact ? { at, patterns } : undefined,
  };
}
