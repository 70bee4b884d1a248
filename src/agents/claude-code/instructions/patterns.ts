import { oncePer } from "../../../base/collections.ts";
import { isSimpleEnough } from "../../../files/glob.ts";
import { fixedTextsOf, gitignoreMatcher } from "../../../files/ignore-files.ts";
import { child, isWithin } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { leadingBlock, parseClaudeFrontmatter } from "./frontmatter.ts";

/** A run of text up to a comma that is not in braces. */
const LIST_ITEM = /(?:\{[^{}]*\}|[^,])+/g;
const BRACES = /\{([^{}]*)\}/;

function expandBraces(pattern: string): string[] {
  if (!isSimpleEnough(pattern)) return [pattern];
  let patterns = [pattern];
  while (patterns.some((each) => BRACES.test(each))) {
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

/** No path that is matched starts with `./`. */
export const isDead = (pattern: string): boolean => pattern.startsWith("./");

/** Claude Code drops a final `/**`, so `api/**` matches a folder of that name at any depth. */
const withoutTail = (pattern: string): string => pattern.replace(/\/\*\*$/, "");

/** A rule's `paths` as written, unless they leave it unscoped. */
export const scopeOf = oncePer((file: TextFile): string[] | undefined => {
  if (!leadingBlock(file)?.source.includes("paths")) return undefined;
  const paths = parseClaudeFrontmatter(file).fields?.get("paths");
  const written = paths?.strings ?? [paths?.string ?? ""];
  return splitPatterns(written).some((pattern) => !["", "**"].includes(withoutTail(pattern))) ? written : undefined;
});

/** Tests an absolute path against `paths` patterns as written. They act like a `.gitignore` in `folder`, in any case. */
export function pathsMatcher(patterns: readonly string[], folder: string): (path: string) => boolean {
  const single = splitPatterns(patterns).map((pattern) => withoutTail(pattern).toLowerCase());
  const needed = single.map(fixedTextsOf);
  const start = child(folder, "").length;
  let matcher: ReturnType<typeof gitignoreMatcher> | undefined;
  return (path) => {
    if (path === folder || !isWithin(path, folder)) return false;
    const small = `${path.toLowerCase()}/`;
    // The matcher is slow, and remembers every path that it is asked about.
    if (!needed.some((texts) => texts.every((text) => small.includes(text)))) return false;
    matcher ??= gitignoreMatcher(single);
    return matcher.ignores(path.slice(start).toLowerCase());
  };
}
