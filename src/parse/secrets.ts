import { cached } from "../base/collections.ts";
import type { Span, TextFile } from "../files/text-file.ts";
import type { KeyPath } from "./node.ts";
import { findSecrets } from "./secrets/find.ts";
import { isFlag, mayNameSecret, namesCredential } from "./secrets/names.ts";
import { holdsOnlyCredentials, isEnvFile, type Where, whereOf } from "./secrets/places.ts";
import { envValuesIn, HIDDEN, suspectsIn } from "./secrets/suspects.ts";
import { isReference } from "./secrets/values.ts";

// The one place that decides which text is safe to show. Hiding is generous, and a finding must be near certain.

export { findSecrets, HIDDEN, whereOf };

function hide(text: string, spans: Span[]): string {
  let [shown, next] = ["", 0];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= next) continue;
    const hidden = text.slice(Math.max(start, next), end).replace(/[^\r\n]+/g, HIDDEN);
    shown += start < next ? hidden.replace(/^\[hidden\]/, "") : text.slice(next, start) + hidden;
    next = end;
  }
  return shown + text.slice(next);
}

/** The text with all that may be a credential hidden. Lines stay where they are. */
export function redact(text: string, where: Where = "prose"): string {
  return hide(text, suspectsIn(text, where));
}

/** For text that is stored to be counted or hashed, where hiding an example would change the result. */
export function redactCertain(text: string): string {
  const spans = findSecrets(text).map(({ span }) => span);
  return hide(text, spans);
}

/** A file's lines as they may be shown. */
export function redactedLines(file: TextFile): string[] {
  const { text, path, lineCount } = file;
  const spans: Span[] = isEnvFile(file)
    ? [...envValuesIn(text), ...suspectsIn(text, "config")]
    : suspectsIn(text, whereOf(path));
  return hide(text, holdsOnlyCredentials(path) ? [[0, text.length]] : spans)
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .slice(0, lineCount);
}

/** A copy of plain data with each string changed, keys too. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === "string") return change(data) as Data;
  if (Array.isArray(data)) return data.map((item) => mapStrings(item, change)) as Data;
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [change(key), mapStrings(item, change)])) as Data;
}

/** The fields in which an edit carries text for its file. */
const WRITTEN_FIELDS = new Set(["text", "content"]);

/**
 * A copy of a result as it may be shown. Paths, hashes and commit ids stay as they are.
 * What an edit writes is judged by its key or its file, so the copy's edits are for showing, never for applying.
 */
export function redactAll<Data>(data: Data): Data {
  const known = new Map<string, string>();
  const copy = (item: unknown): unknown => {
    if (typeof item === "string") return cached(known, item, () => redact(item));
    if (Array.isArray(item)) return item.map(copy);
    if (typeof item !== "object" || item === null) return item;
    const { key, path } = item as { key?: unknown; path?: unknown };
    const copyField = (name: string, field: unknown): unknown => {
      if (name === "value" && Array.isArray(key)) return redactValue(key, field);
      const isWritten = WRITTEN_FIELDS.has(name) && typeof field === "string" && typeof path === "string";
      return isWritten ? redact(field, whereOf(path)) : copy(field);
    };
    return Object.fromEntries(Object.entries(item).map(([name, field]) => [copy(name), copyField(name, field)]));
  };
  return copy(data) as Data;
}

/** The value of a config's key as it may be shown. */
export function redactValue(key: KeyPath, value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      const flag = String(value[index - 1]);
      return redactValue(isFlag(flag) && !String(item).startsWith("--") ? [...key, flag] : key, item);
    });
  }
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [redact(name), redactValue([...key, name], item)]),
    );
  }
  const names = key.filter((part) => typeof part === "string");
  if (typeof value === "number") return namesCredential(names.at(-1) ?? "") ? HIDDEN : value;
  if (typeof value !== "string" || value === "" || isReference(value)) return value;
  return mayNameSecret(names.at(-1) ?? "") || names.some(namesCredential) ? HIDDEN : redact(value, "config");
}
