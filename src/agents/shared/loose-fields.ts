import { oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { LIMITS } from "../../base/limits.ts";
import { uncheckedPatterns } from "../../files/glob.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import { tooLong, uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";

/** A frontmatter value, in each of the forms that its reader may want. */
export interface Field {
  at: Place;
  text: string;
  isTrue: boolean;
  /** From a list, or from a string with commas. */
  patterns: string[];
}

const KEY = /^["']?([A-Za-z][\w-]*)["']?[ \t]*:(.*)$/;
/** A run up to a comma that is outside braces. */
const PATTERN = /(?:\{[^{}]*\}|[^,])+/g;

function fieldOf(at: Place, written: readonly string[]): Field {
  const lines = written.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
  if (/^[|>][-+\d]*$/.test(lines[0] ?? "")) lines.shift();
  const bare = lines.map((line) => line.replace(/^- +|\s#.*/g, "").trim()).join(",");
  const items = bare.replace(/^\[(.*)\]$/, "$1").match(PATTERN) ?? [];
  const patterns = items.map((item) => item.trim().replace(/^["']|["']$/g, "")).filter(Boolean);
  const text = lines.join(" ").replace(/^(["'])(.*)\1$/, "$2");
  return { at, text, isTrue: /^true$/i.test(patterns.join()), patterns };
}

const isTooLong = (file: TextFile): boolean => (frontmatterOf(file)?.source.length ?? 0) > LIMITS.yamlCharacters;

/** Top-level keys with a value, read line by line: editors accept `globs: *.ts`, which is not valid YAML. */
export const looseFields = oncePer((file: TextFile): ReadonlyMap<string, Field> => {
  if (isTooLong(file)) return new Map();
  const entries: { key: string; line: number; lines: string[] }[] = [];
  for (let line = 2; line < (frontmatterOf(file)?.lastLine ?? 0); line++) {
    const [, key, rest = ""] = KEY.exec(file.line(line)) ?? [];
    if (key) entries.push({ key, line, lines: [rest] });
    else entries.at(-1)?.lines.push(file.line(line));
  }
  const fields = entries.map(({ key, line, lines }): [string, Field] => [
    key,
    fieldOf({ path: file.path, line, column: 1 }, lines),
  ]);
  return new Map(fields.filter(([, { text, patterns }]) => patterns.length > 0 && text !== "null"));
});

/** What our limits leave unchecked of a file's fields, and of the one that gives its scope. */
export function uncheckedFields(file: TextFile, scope?: Field): Unchecked[] {
  if (isTooLong(file)) return uncheckedBy(tooLong(file, "YAML", LIMITS.yamlCharacters).fault);
  return uncheckedPatterns(file, scope?.patterns ?? []);
}
