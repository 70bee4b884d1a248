import type { AST } from "toml-eslint-parser";
import { lazyLibrary } from "../base/built.ts";
import type { KeyPath } from "../parse/node.ts";
import {
  afterComments,
  appendItem,
  erase,
  indentAt,
  isTable,
  type Layout,
  type List,
  lineEndOf,
  lineStart,
  nested,
  removeItem,
  rescueComments,
  splice,
  startsLine,
} from "./config-edit-text.ts";

const toml = lazyLibrary<typeof import("toml-eslint-parser")>("toml");

/** A header and its pairs. The pairs before the first header have none. */
interface TomlSection {
  key: KeyPath;
  pairs: AST.TOMLKeyValue[];
  table?: AST.TOMLTable;
}

interface Document extends Layout {
  sections: [TomlSection, ...TomlSection[]];
}

type Inline = AST.TOMLInlineTable | AST.TOMLArray;

const startsWith = (key: KeyPath, start: KeyPath): boolean => start.every((step, index) => step === key[index]);
const keyOf = (pair: AST.TOMLKeyValue): KeyPath => toml().getStaticTOMLValue(pair.key);
const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7F", "\\u007F");

function renderKey(key: KeyPath): string {
  return key.flatMap((step) => (typeof step === "number" ? [] : /^[\w-]+$/.test(step) ? step : quoted(step))).join(".");
}

function render(value: unknown, old?: AST.TOMLContentNode): string {
  if (value === null) throw new Error("TOML has no null.");
  if (Array.isArray(value)) return `[${value.map((item) => render(item)).join(", ")}]`;
  if (isTable(value)) {
    const pairs = Object.entries(value).map(([name, item]) => renderPair([name], item));
    return pairs.length ? `{ ${pairs.join(", ")} }` : "{}";
  }
  if (typeof value !== "string") return String(value);
  const wasLiteral = old?.type === "TOMLValue" && old.kind === "string" && old.style === "literal";
  return wasLiteral && !/['\p{Cc}]/u.test(value) ? `'${value}'` : quoted(value);
}

/** The keys before the first index. A dotted key or a header can name only those. */
function namesOf(key: KeyPath): KeyPath {
  const index = key.findIndex((step) => typeof step === "number");
  return index === -1 ? key : key.slice(0, index);
}

function renderPair(key: KeyPath, value: unknown): string {
  const names = namesOf(key);
  return `${renderKey(names)} = ${render(nested(key.slice(names.length), value))}`;
}

function parse(text: string): Document {
  const { body, comments, tokens } = toml().parseTOML(text, { tomlVersion: "1.1" });
  const items = body[0].body;
  const tables = items.filter((item) => item.type === "TOMLTable");
  return {
    text,
    comments: comments.map(({ range }) => range),
    commas: tokens.filter(({ type, value }) => type === "Punctuator" && value === ",").map(({ range }) => range[0]),
    sections: [
      { key: [], pairs: items.filter((item) => item.type === "TOMLKeyValue") },
      ...tables.map((table) => ({ key: table.resolvedKey, pairs: table.body, table })),
    ],
  };
}

/** Edits at `rest` inside a top-level pair, or the pair itself where `rest` is empty. */
function editPair(document: Document, pair: AST.TOMLKeyValue, key: KeyPath, rest: KeyPath, value: unknown): string {
  const { text } = document;
  const edit = (item: AST.TOMLKeyValue | AST.TOMLContentNode, steps: KeyPath, list?: List): string => {
    const node = item.type === "TOMLKeyValue" ? item.value : item;
    if (steps.length > 0) return editInside(node as Inline, steps);
    // An inline table has no room for a comment, so it goes above the whole pair.
    const rescued = rescueComments(document, node.range, pair.range[0]);
    if (rescued) return editToml(rescued, key, value);
    if (value !== undefined) return splice(text, node.range, render(value, node));
    return list ? removeItem(document, list, item.range) : erase(text, item.range);
  };
  const editInside = (parent: Inline, steps: KeyPath): string => {
    const items = parent.type === "TOMLArray" ? parent.elements : parent.body;
    const list = { span: parent.range, items: items.map(({ range }) => range) };
    for (const [index, item] of items.entries()) {
      const own = item.type === "TOMLKeyValue" ? keyOf(item) : [index];
      if (startsWith(steps, own)) return edit(item, steps.slice(own.length), list);
      if (!startsWith(own, steps)) continue;
      const whole = [...key.slice(0, -steps.length), ...own];
      return editToml(editToml(text, whole, undefined), key, value);
    }
    if (value === undefined) return text;
    const added = parent.type === "TOMLArray" ? render(nested(steps.slice(1), value)) : renderPair(steps, value);
    return appendItem(document, list, () => added);
  };
  return edit(pair, rest);
}

function addAfter(document: Document, node: AST.TOMLNode, lines: string[]): string {
  const { text } = document;
  const at = afterComments(document, node.range[1]);
  const indent = indentAt(text, node.range[0]);
  return splice(text, [at, at], lines.map((line) => lineEndOf(text) + (line && indent + line)).join(""));
}

/** A first top-level pair goes above the first header and the comments that belong to it. */
function addAtTop({ text, comments, sections }: Document, lines: string[]): string {
  const eol = lineEndOf(text);
  const first = sections[1]?.table;
  if (!first) return `${text}${/[^\n]$/.test(text) ? eol : ""}${lines.join(eol)}${eol}`;
  let at = lineStart(text, first.range[0]);
  for (const [start, end] of comments.toReversed()) {
    // A directive such as #:schema must stay on top.
    if (end < at && /^\r?\n$/.test(text.slice(end, at)) && startsLine(text, start) && text[start + 1] !== ":")
      at = lineStart(text, start);
  }
  return splice(text, [at, at], lines.join(eol) + eol + eol);
}

/** A new table goes after all else that is under `parent`, which keeps it inside the right item of any array. */
function addTable(document: Document, parent: KeyPath, lines: string[]): string {
  const last = document.sections.findLast(({ key }) => startsWith(key, parent));
  const node = last?.table ?? last?.pairs.at(-1);
  return node ? addAfter(document, node, ["", ...lines]) : addAtTop(document, lines);
}

function add(document: Document, key: KeyPath, value: unknown): string {
  const { sections } = document;
  const above = sections.filter((section) => startsWith(key, section.key));
  const home = above.reduce((deepest, section) => (section.key.length > deepest.key.length ? section : deepest));
  const rest = key.slice(home.key.length);
  const names = [...home.key, ...namesOf(rest)];
  if (sections.some((section) => startsWith(section.key, [...names, 0]))) {
    const item = key.slice(0, names.length + 1);
    return editToml(
      addTable(document, names, [`[[${renderKey(names)}]]`]),
      item,
      nested(key.slice(item.length), value),
    );
  }
  const sibling = home.pairs.findLast((pair) => keyOf(pair)[0] === rest[0]);
  if (!sibling && names.length > home.key.length + 1) {
    const table = names.slice(0, -1);
    return addTable(document, home.key, [`[${renderKey(table)}]`, renderPair(key.slice(table.length), value)]);
  }
  const last = sibling ?? home.pairs.at(-1) ?? home.table;
  return last ? addAfter(document, last, [renderPair(rest, value)]) : addAtTop(document, [renderPair(rest, value)]);
}

/** Takes out the last line that is under `key`; undefined if there is none. */
function removeLastPart(document: Document, key: KeyPath, keepsHeader: boolean): string | undefined {
  for (const { key: start, pairs, table } of document.sections.toReversed()) {
    const pair = pairs.findLast((each) => startsWith([...start, ...keyOf(each)], key));
    if (pair) return editPair(document, pair, [...start, ...keyOf(pair)], [], undefined);
    if (!table || !startsWith(start, key) || (keepsHeader && start.length === key.length)) continue;
    return erase(document.text, table.range);
  }
  return undefined;
}

/**
 * The text must parse, and hold only tables and arrays on the way to the key.
 * A table that only its contents imply goes with the last of them.
 */
export function editToml(text: string, key: KeyPath, value: unknown): string {
  const document = parse(text);
  for (const section of document.sections) {
    for (const pair of section.pairs) {
      const own = [...section.key, ...keyOf(pair)];
      if (startsWith(key, own)) return editPair(document, pair, key, key.slice(own.length), value);
    }
  }
  const header = document.sections.find((section) => section.key.length === key.length && startsWith(key, section.key));
  const isItem = header?.table?.kind === "array";
  if (isItem && value !== undefined && !isTable(value)) throw new Error(`[[${renderKey(key)}]] holds only tables.`);
  const shorter = removeLastPart(document, key, isTable(value));
  // Once an item's header has gone, its index names the next item.
  const isLastOfItem = isItem && value === undefined && removeLastPart(document, key, true) === undefined;
  if (shorter !== undefined) return isLastOfItem ? shorter : editToml(shorter, key, value);
  if (value === undefined) return text;
  if (!header || !isTable(value)) return add(document, key, value);
  return Object.entries(value).reduce((edited, [name, item]) => editToml(edited, [...key, name], item), text);
}
