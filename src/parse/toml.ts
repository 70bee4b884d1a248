import type * as Toml from "toml-eslint-parser";
import { lazyLibrary } from "../base/built.ts";
import { LIMITS } from "../base/limits.ts";
import type { TextFile } from "../files/text-file.ts";
import { tooDeep, tooLong } from "./bounds.ts";
import { lookalikeAt, lookalikeBehind, type Slip } from "./lookalikes.ts";
import {
  ConfigNode,
  type KeyPath,
  keyBelow,
  type NodeContent,
  type Parsed,
  SAVED_AS_UTF16,
  STARTS_FENCED,
} from "./node.ts";

const toml = lazyLibrary<typeof Toml>("toml");

/** Walks down from a table, making the tables and arrays that a header or dotted key implies. */
function descend(table: ConfigNode, keys: KeyPath, offset: number): ConfigNode {
  return keys.reduce((parent: ConfigNode, key, index) => {
    const content = typeof keys[index + 1] === "number" ? [] : new Map();
    return parent.get(key) ?? add(parent, key, content, offset);
  }, table);
}

function add(parent: ConfigNode, key: string | number, content: NodeContent, offset: number): ConfigNode {
  const node = new ConfigNode(content, parent.file, keyBelow(parent.key, key), offset);
  if (parent.content instanceof Map) parent.content.set(String(key), node);
  else parent.items.push(node);
  return node;
}

function addValue(parent: ConfigNode, key: string | number, value: Toml.AST.TOMLContentNode, offset: number): void {
  if (value.type === "TOMLValue") {
    add(parent, key, value.value instanceof Date ? value.value.toISOString() : value.value, offset);
  } else if (value.type === "TOMLArray") {
    const array = add(parent, key, [], offset);
    for (const [index, element] of value.elements.entries()) addValue(array, index, element, element.range[0]);
  } else {
    const table = add(parent, key, new Map(), offset);
    for (const pair of value.body) addPair(table, pair);
  }
}

function addPair(table: ConfigNode, pair: Toml.AST.TOMLKeyValue): void {
  const keys = toml().getStaticTOMLValue(pair.key);
  addValue(descend(table, keys.slice(0, -1), pair.range[0]), keys.at(-1) as string, pair.value, pair.range[0]);
}

const parse = (text: string): Toml.AST.TOMLProgram => toml().parseTOML(text, { tomlVersion: "1.1" });

function faultOffsetIn(text: string): number | undefined {
  try {
    return void parse(text);
  } catch (error) {
    return (error as { index?: number }).index ?? 0;
  }
}

/** Common slips, of which the parser sees only the effect. */
function slipBehind(text: string, offset: number): Slip | undefined {
  if (STARTS_FENCED.pattern.test(text)) return { offset: 0, message: STARTS_FENCED.message };
  if (text.includes("\r") && !text.includes("\n"))
    return { offset, message: "its lines end in CR alone, not in LF or CRLF" };
  const lookalike = lookalikeAt(text, offset) ?? lookalikeBehind(text, offset, faultOffsetIn);
  if (lookalike) return lookalike;
  // The parser notices a missing value only on the next line.
  const before = text.slice(0, offset).trimEnd();
  const isMissing = before.endsWith("=") && text.slice(before.length, offset).includes("\n");
  return isMissing ? { offset: before.length, message: "the value is missing" } : undefined;
}

export function parseToml(file: TextFile): Parsed {
  if (file.isUtf16) return { fault: { at: file.placeAt(0), message: SAVED_AS_UTF16 } };
  if (file.text.length > LIMITS.tomlCharacters) return tooLong(file, "TOML", LIMITS.tomlCharacters);
  const root = new ConfigNode(new Map(), file);
  // A space in place of the BOM keeps every offset true.
  const text = file.text.replace(/^\uFEFF/, " ");
  try {
    for (const item of parse(text).body[0].body) {
      if (item.type === "TOMLKeyValue") {
        addPair(root, item);
      } else {
        const table = descend(root, item.resolvedKey, item.range[0]);
        for (const pair of item.body) addPair(table, pair);
      }
    }
    return { node: root };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(file);
    const { message, index = 0 } = error as Error & { index?: number };
    const slip = slipBehind(text, index) ?? {
      offset: index,
      message: message.charAt(0).toLowerCase() + message.slice(1),
    };
    return { fault: { at: file.placeAt(slip.offset), message: slip.message } };
  }
}
