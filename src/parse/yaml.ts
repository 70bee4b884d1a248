import type * as Yaml from "yaml";
import { lazyLibrary } from "../base/built.ts";
import { LIMITS } from "../base/limits.ts";
import type { TextFile } from "../files/text-file.ts";
import { givenUp, occursOver, tooDeep, tooLong } from "./bounds.ts";
import { lookalikeBehind } from "./lookalikes.ts";
import {
  ConfigNode,
  type KeyPath,
  keyBelow,
  type NodeContent,
  type Parsed,
  type Scalar,
  type SyntaxFault,
} from "./node.ts";
import { parsePlainYaml } from "./yaml-plain.ts";

const yaml = lazyLibrary<typeof Yaml>("yaml");

export interface YamlOptions {
  /** The file's line on which `source` starts. */
  firstLine?: number;
  /** The last of two equal keys wins, instead of being an error. */
  allowDuplicateKeys?: boolean;
  /** Every scalar is a string, as under YAML's failsafe schema. */
  stringsOnly?: boolean;
}

/** The library builds values by recursion, and Node can abort when its stack runs out. Its first stage has a stack of its own. */
function nestsTooDeep(source: string): boolean {
  if (!occursOver(LIMITS.nesting, /[[{]|[-?:]\s/g, source)) return false;
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > 2 * LIMITS.nesting) return true;
  }
  return false;
}

/**
 * Parses `source`: the file, a part of it, or an agent's repaired copy of that part.
 * Positions go by line and column, so they hold for a repair that keeps lines where they are.
 */
export function parseYaml(file: TextFile, source: string = file.text, options: YamlOptions = {}): Parsed {
  const { firstLine = 1, allowDuplicateKeys = false, stringsOnly = false } = options;
  if (source.length > LIMITS.yamlCharacters) return tooLong(file, "YAML", LIMITS.yamlCharacters);
  const plain = parsePlainYaml(file, source, firstLine, stringsOnly);
  if (plain) return { node: plain };
  if (nestsTooDeep(source)) return tooDeep(file);

  const { LineCounter, parseDocument, isAlias, isMap, isNode, isScalar, isSeq } = yaml();
  const lineCounter = new LineCounter();
  const inFile = (offset: number): number => {
    const { line, col } = lineCounter.linePos(offset);
    return file.offsetIn(firstLine + line - 1, col - 1);
  };
  const faultAt = (offset: number, message: string): SyntaxFault => ({
    at: file.placeAt(inFile(offset)),
    message: message.charAt(0).toLowerCase() + message.slice(1),
  });

  try {
    const schema = stringsOnly ? "failsafe" : "core";
    const uniqueKeys = !allowDuplicateKeys;
    const settings = { schema, uniqueKeys, prettyErrors: false, logLevel: "error" } as const;
    const document = parseDocument(source, { ...settings, lineCounter });
    const [error] = document.errors;
    if (error) {
      const lookalike = lookalikeBehind(
        source,
        error.pos[0],
        (mended) => parseDocument(mended, settings).errors[0]?.pos[0],
      );
      const complaint = faultAt(
        error.pos[0],
        error.message.replace(/^Unexpected scalar at node end$/, "text follows a closing quote or bracket"),
      );
      return { fault: lookalike ? { ...faultAt(lookalike.offset, lookalike.message), complaint } : complaint };
    }
    // Throws for an alias with no anchor, and for aliases that multiply.
    document.toJS({ maxAliasCount: LIMITS.yamlAliases });

    const contentOf = (node: unknown, key: KeyPath): NodeContent => {
      if (isAlias(node)) return contentOf(node.resolve(document), key);
      if (isSeq(node)) return node.items.map((item, index) => nodeOf(item, keyBelow(key, index), item));
      if (!isMap(node)) return isScalar(node) ? (node.value as Scalar) : null;
      return new Map(
        node.items.map((pair) => [String(pair.key), nodeOf(pair.value, keyBelow(key, String(pair.key)), pair.key)]),
      );
    };
    const nodeOf = (node: unknown, key: KeyPath, at: unknown): ConfigNode =>
      new ConfigNode(contentOf(node, key), file, key, inFile((isNode(at) && at.range?.[0]) || 0));
    return { node: nodeOf(document.contents, [], document.contents) };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(file);
    const { message } = error as Error;
    if (!message.startsWith("Excessive alias count")) return { fault: faultAt(0, message) };
    return givenUp(file, `its YAML aliases expand more than ${LIMITS.yamlAliases} times`);
  }
}
