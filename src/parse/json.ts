import type * as Momoa from "@humanwhocodes/momoa";
import { lazyLibrary } from "../base/built.ts";
import { LIMITS } from "../base/limits.ts";
import { number } from "../base/words.ts";
import type { TextFile } from "../files/text-file.ts";
import { givenUp, occursOver, tooDeep, tooLong } from "./bounds.ts";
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

function contentOf(node: Momoa.ValueNode, file: TextFile, key: KeyPath): NodeContent {
  const nodeOf = (value: Momoa.ValueNode, name: string | number, at: Momoa.Node): ConfigNode =>
    new ConfigNode(contentOf(value, file, keyBelow(key, name)), file, [...key, name], at.loc.start.offset);
  if (node.type === "Array") return node.elements.map(({ value }, index) => nodeOf(value, index, value));
  if (node.type !== "Object") return momoa().evaluate(node) as NodeContent;
  const members = node.members.map((member): [string, ConfigNode] => {
    const name = member.name.type === "String" ? member.name.value : member.name.name;
    return [name, nodeOf(member.value, name, member)];
  });
  return new Map(members);
}

/** The fault of a text that is too large to parse. */
export function jsonExcess(file: TextFile): Parsed | undefined {
  if (file.text.length > LIMITS.jsonCharacters) return tooLong(file, "JSON", LIMITS.jsonCharacters);
  if (!occursOver(LIMITS.jsonValues, /[,[{]/g, file.text)) return undefined;
  return givenUp(file, `its JSON has over ${number(LIMITS.jsonValues)} commas and opening brackets`);
}

export function parseJson(file: TextFile, { mode, allowTrailingCommas, allowBom }: JsonDialect): Parsed {
  if (file.isUtf16) return { fault: { at: file.placeAt(0), message: SAVED_AS_UTF16 } };
  if (!allowBom && file.text.startsWith("\uFEFF")) {
    return { fault: { at: file.placeAt(0), message: "it starts with a byte order mark (BOM)" } };
  }
  const excess = jsonExcess(file);
  if (excess) return excess;
  try {
    // A space in place of the BOM keeps every offset true.
    const { body } = momoa().parse(file.text.replace(/^\uFEFF/, " "), { mode, allowTrailingCommas });
    return { node: new ConfigNode(contentOf(body, file, []), file, [], body.loc.start.offset) };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(file);
    const { message, offset = 0 } = error as Error & { offset?: number };
    return { fault: { at: file.placeAt(offset), message: slipAt(file.text, offset) ?? describe(message) } };
  }
}

/** Two common slips, of which the parser sees only the effect. */
function slipAt(text: string, offset: number): string | undefined {
  if (text.trim() === "") return "the file is empty";
  const closer = text.charAt(offset);
  const isAfterComma = /[}\]]/.test(closer) && text.slice(0, offset).trimEnd().endsWith(",");
  return isAfterComma ? `a trailing comma stands before "${closer}"` : undefined;
}

const TOKEN_SIGNS: Record<string, string> = {
  LBrace: '"{"',
  RBrace: '"}"',
  LBracket: '"["',
  RBracket: '"]"',
  Colon: '":"',
  Comma: '","',
  EOF: "end of input",
};

/** The parser names its own token types and repeats the position. */
function describe(message: string): string {
  return message
    .replace(/(?: found)?\.? \(\d+:\d+\)$/, "")
    .replace(/token (\w+)/, (_, type: string) => TOKEN_SIGNS[type] ?? type.toLowerCase())
    .replace(/^U/, "u");
}

/** A fault in one of our own files, as the end of a sentence. */
export function jsonFaultWords({ message, isOurLimit }: SyntaxFault): string {
  return `${isOurLimit ? "not read" : "not valid JSON"}: ${message}`;
}
