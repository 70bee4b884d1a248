import type * as Momoa from "@humanwhocodes/momoa";
import { lazyLibrary } from "../base/built.ts";
import { LIMITS } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { TextFile } from "../files/text-file.ts";
import { givenUp, occursOver, tooDeep, tooLong } from "./bounds.ts";
import { causeOf } from "./json-faults.ts";
import type { Slip } from "./lookalikes.ts";
import {
  ConfigNode,
  type KeyPath,
  keyBelow,
  type NodeContent,
  type Parsed,
  SAVED_AS_UTF16,
  type SyntaxFault,
} from "./node.ts";

const momoa = lazyLibrary<typeof Momoa>("momoa");

export interface JsonDialect {
  mode: "json" | "jsonc" | "json5";
  allowTrailingCommas?: boolean;
  /** JSON5 always allows one. */
  allowBom?: boolean;
}

export const STRICT_JSON: JsonDialect = { mode: "json" };
export const JSON5: JsonDialect = { mode: "json5", allowBom: true };
/** JSON as people save it: comments, trailing commas and a BOM are fine. */
export const LENIENT_JSON: JsonDialect = { mode: "jsonc", allowTrailingCommas: true, allowBom: true };

function contentOf(node: Momoa.ValueNode, file: TextFile, key: KeyPath, overridden: ConfigNode[]): NodeContent {
  const nodeOf = (value: Momoa.ValueNode, name: string | number, at: Momoa.Node): ConfigNode =>
    new ConfigNode(contentOf(value, file, keyBelow(key, name), overridden), file, [...key, name], at.loc.start.offset);
  if (node.type === "Array") return node.elements.map(({ value }, index) => nodeOf(value, index, value));
  if (node.type !== "Object") return momoa().evaluate(node) as NodeContent;
  const members = new Map<string, ConfigNode>();
  for (const member of node.members) {
    const name = member.name.type === "String" ? member.name.value : member.name.name;
    const earlier = members.get(name);
    if (earlier) overridden.push(earlier);
    members.set(name, nodeOf(member.value, name, member));
  }
  return members;
}

function complaintOf(error: unknown): Slip {
  const { message, offset = 0 } = error as Error & { offset?: number };
  return { message, offset };
}

/** The fault of a text that is too large to parse. */
export function jsonExcess(file: TextFile): Parsed | undefined {
  if (file.text.length > LIMITS.jsonCharacters) return tooLong(file, "JSON", LIMITS.jsonCharacters);
  if (!occursOver(LIMITS.jsonValues, /[,[{]/g, file.text)) return undefined;
  return givenUp(file, `its JSON has over ${number(LIMITS.jsonValues)} commas and opening brackets`);
}

/** Of two equal keys the later wins, and `overridden` has the earlier one's value. */
export function parseJson(
  file: TextFile,
  { mode, allowTrailingCommas, allowBom }: JsonDialect,
): Parsed & { overridden?: ConfigNode[] } {
  if (file.isUtf16) return { fault: { at: file.placeAt(0), message: SAVED_AS_UTF16 } };
  if (!allowBom && file.text.startsWith("\uFEFF")) {
    return { fault: { at: file.placeAt(0), message: "it starts with a byte order mark (BOM)" } };
  }
  const excess = jsonExcess(file);
  if (excess) return excess;
  // A space in place of the BOM keeps every offset true.
  const text = file.text.replace(/^\uFEFF/, " ");
  const parse = (source: string): Momoa.ValueNode => momoa().parse(source, { mode, allowTrailingCommas }).body;
  const complain = (source: string): Slip | undefined => {
    try {
      return void parse(source);
    } catch (error) {
      return complaintOf(error);
    }
  };
  try {
    const body = parse(text);
    const overridden: ConfigNode[] = [];
    return { node: new ConfigNode(contentOf(body, file, [], overridden), file, [], body.loc.start.offset), overridden };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(file);
    const { offset, message } = causeOf(text, complaintOf(error), complain);
    return { fault: { at: file.placeAt(offset), message } };
  }
}

/** A fault in one of our own files, as the end of a sentence. */
export function jsonFaultWords({ message, isOurLimit }: SyntaxFault): string {
  return `${isOurLimit ? "not read" : "not valid JSON"}: ${message}`;
}
