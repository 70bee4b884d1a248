// A rule's frontmatter as Cursor reads it: not as YAML, but line by line.
import { oncePer } from "../../base/collections.ts";
import type { Place, Span, TextFile } from "../../files/text-file.ts";

export interface Value {
  at: Place;
  /** What follows the colon, without a comment. */
  written: string;
  /** That without one pair of outer quotes. */
  text: string;
  /** The indented items below an empty `globs`. */
  items?: string[];
}

export interface RuleFile {
  values: ReadonlyMap<string, Value>;
  body: Span;
  /** Set where three dashes inside a line end the frontmatter. */
  endsEarlyAt?: Place;
}

const RULER = "---";

const unquoted = (text: string): string => (/^(?:".*"|'.*')$/s.test(text) ? text.slice(1, -1) : text);

function withoutComment(text: string): string {
  if (!/^["']/.test(text)) return (text.split(/(?:^|\s)#/, 1)[0] ?? "").trim();
  return /^("[^"]*"|'[^']*')\s+#/.exec(text)?.[1] ?? text;
}

/** Undefined for a file that it drops: one with no frontmatter, or with nothing after it. */
export const readRule = oncePer((file: TextFile): RuleFile | undefined => {
  const { text } = file;
  const open = text.length - text.trimStart().length;
  const close = text.startsWith(RULER, open) ? text.indexOf(RULER, open + RULER.length) : -1;
  const after = close + RULER.length;
  if (close === -1 || after === text.length) return undefined;
  const values = new Map<string, Value>();
  let items: string[] | undefined;
  let isInMetadata = false;
  const first = file.placeAt(open).line;
  for (const [index, line] of text
    .slice(open + RULER.length, close)
    .split("\n")
    .entries()) {
    if (line.trimStart().startsWith("#") || (isInMetadata && /^(?: {2}|\t)/.test(line))) continue;
    if (items && /^\s+-\s/.test(line)) {
      items.push(unquoted(withoutComment(line.trim().slice(1).trim())));
      continue;
    }
    const colon = line.indexOf(":");
    const [key, rest] = [line.slice(0, Math.max(0, colon)).trim(), line.slice(colon + 1).trim()];
    const written = key === "description" ? rest : withoutComment(rest);
    items = key === "globs" && written === "" ? [] : undefined;
    isInMetadata = key === "metadata" && written === "";
    const at = { path: file.path, line: first + index, column: 1 };
    if (key) values.set(key, { at, written, text: unquoted(written), items });
  }
  const end = file.placeAt(close);
  const rest = text.slice(after);
  const start = text.length - rest.trimStart().length;
  const isInLine =
    end.line > first &&
    file
      .line(end.line)
      .slice(0, end.column - 1)
      .trim() !== "";
  return { values, body: [start, start + rest.trim().length], endsEarlyAt: isInLine ? end : undefined };
});
