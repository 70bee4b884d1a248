// What editing JSON and TOML have in common: lines, comments and bracketed lists.
import type { Span } from "../files/text-file.ts";
import type { KeyPath } from "../parse/node.ts";

export interface Layout {
  text: string;
  comments: readonly Span[];
  /** The offset of each comma between items. */
  commas: readonly number[];
}

/** An object, inline table or array. Its span includes the brackets. */
export interface List {
  span: Span;
  items: readonly Span[];
}

export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";
export const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf("\n") + 1;
export const indentAt = (text: string, at: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at)))?.[0] ?? "";
export const startsLine = (text: string, at: number): boolean => text.slice(lineStart(text, at), at).trim() === "";

export function splice(text: string, [start, end]: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value inside the parents that `key` names. */
export function nested(key: KeyPath, value: unknown): unknown {
  return key.reduceRight((inner: unknown, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
}

/** The end of the comments that follow an offset on its line. */
export function afterComments({ text, comments }: Layout, at: number): number {
  return comments.reduce(
    (end, span) => (span[0] >= end && /^[ \t]*$/.test(text.slice(end, span[0])) ? span[1] : end),
    at,
  );
}

/** Takes a span out with the space beside it, or with its line if nothing else is there. */
export function erase(text: string, [start, end]: Span): string {
  const [rest = "", lineEnd] = /^[ \t]*(\r?\n|$)?/.exec(text.slice(end)) ?? [];
  const isFirst = startsLine(text, start);
  if (isFirst && lineEnd !== undefined) return splice(text, [lineStart(text, start), end + rest.length], "");
  if (isFirst || /[[{]/.test(text.charAt(start - 1)))
    return splice(text, [start, end + rest.length - (lineEnd ?? "").length], "");
  let from = start;
  while (/[ \t]/.test(text.charAt(from - 1))) from--;
  return splice(text, [from, end], "");
}

/** Moves the comments in a span that is about to go to lines before `anchor`. Undefined if it holds none. */
export function rescueComments({ text, comments }: Layout, [start, end]: Span, anchor: number): string | undefined {
  const inner = comments.filter((span) => span[0] >= start && span[1] <= end);
  if (inner.length === 0) return undefined;
  const lines = inner.map((span) => text.slice(...span) + lineEndOf(text) + indentAt(text, anchor));
  const without = inner.reduceRight((rest, span) => splice(rest, span, " "), text);
  return splice(without, [anchor, anchor], lines.join(""));
}

function commaAfter({ commas }: Layout, { span, items }: List, index: number): number | undefined {
  const [item, next] = [items[index], items[index + 1]?.[0] ?? span[1]];
  return item && commas.find((at) => at >= item[1] && at < next);
}

export function removeItem(layout: Layout, list: List, item: Span): string {
  const { text } = layout;
  const index = list.items.findIndex(([start]) => start === item[0]);
  const after = commaAfter(layout, list, index);
  if (after !== undefined) {
    const isAdjacent = text.slice(item[1], after).trim() === "";
    return isAdjacent ? erase(text, [item[0], after + 1]) : erase(splice(text, [after, after + 1], ""), item);
  }
  const before = commaAfter(layout, list, index - 1);
  if (before === undefined) return erase(text, item);
  const isAdjacent = /^[ \t]*$/.test(text.slice(before + 1, item[0]));
  return isAdjacent ? erase(text, [before, item[1]]) : splice(erase(text, item), [before, before + 1], "");
}

/**
 * Adds a last item, laid out as the one before it is. `render` gets the item's indentation if it has a line of its own.
 * With `step`, an empty list opens onto new lines, indented by that much.
 */
export function appendItem(layout: Layout, list: List, render: (indent?: string) => string, step?: string): string {
  const { text } = layout;
  const [eol, last] = [lineEndOf(text), list.items.at(-1)];
  if (!last) {
    const [open, close] = [list.span[0] + 1, list.span[1] - 1];
    const inside = text.slice(open, close);
    const gap: Span = [open + inside.trimEnd().length, close];
    const pad = text[close] === "}" ? " " : "";
    if (step === undefined && !inside.includes("\n")) return splice(text, gap, pad + render() + pad);
    const outer = indentAt(text, list.span[0]);
    const indent = outer + (step ?? "  ");
    return splice(text, gap, eol + indent + render(indent) + eol + outer);
  }
  if (!startsLine(text, last[0])) return splice(text, [last[1], last[1]], `, ${render()}`);
  const comma = commaAfter(layout, list, list.items.length - 1);
  const at = afterComments(layout, comma === undefined ? last[1] : comma + 1);
  const indent = indentAt(text, last[0]);
  const added = splice(text, [at, at], eol + indent + render(indent) + (comma === undefined ? "" : ","));
  return comma === undefined ? splice(added, [last[1], last[1]], ",") : added;
}
