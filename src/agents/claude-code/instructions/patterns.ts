import { child, isWithin } from "../../../files/paths.ts";
import { gitignoreMatcher } from "../../../files/search.ts";

const MAX_ALTERNATIVES = 1000;
/** A run of text up to a comma that is not in braces. */
const LIST_ITEM = /(?:\{[^{}]*\}|[^,])+/g;
const BRACES = /\{([^{}]*)\}/;

function expandBraces(pattern: string): string[] {
  let patterns = [pattern];
  while (patterns.length <= MAX_ALTERNATIVES && patterns.some((each) => BRACES.test(each))) {
    patterns = patterns.flatMap((each) => {
      const choices = BRACES.exec(each)?.[1]?.split(",");
      return choices?.map((choice) => each.replace(BRACES, () => choice)) ?? each;
    });
  }
  return patterns;
}

/** The single patterns in what was written under `paths`, where a string may hold several between commas. */
export function splitPatterns(written: readonly string[]): string[] {
  const items = written.flatMap((text) => text.match(LIST_ITEM) ?? []);
  return items.flatMap((item) => expandBraces(item.trim())).filter(Boolean);
}

/** Tests an absolute path against `paths` patterns as written. They act like the lines of a `.gitignore` in `folder`. */
export function pathsMatcher(patterns: readonly string[], folder: string): (path: string) => boolean {
  let matcher: ReturnType<typeof gitignoreMatcher> | undefined;
  return (path) => {
    if (path === folder || !isWithin(path, folder)) return false;
    matcher ??= gitignoreMatcher(splitPatterns(patterns).map((pattern) => pattern.replace(/\/\*\*$/, "")));
    return matcher.ignores(path.slice(child(folder, "").length));
  };
}
