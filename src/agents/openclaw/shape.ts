// Checks a config against the shape of OpenClaw's schema. scripts/lab/openclaw-schema.ts writes the shapes.
import { lazyTable } from "../../base/built.ts";
import { list, number } from "../../base/words.ts";
import type { ConfigNode, KeyPath, Scalar } from "../../parse/node.ts";

/** A string is a type, "any", "never", or the name of a shared shape. Without `others`, only `keys` are allowed. */
export type Shape = string | Rules;

interface Rules {
  type?: string;
  is?: Scalar[];
  number?: "whole" | "any";
  least?: number;
  most?: number;
  each?: Shape;
  keys?: Record<string, Shape>;
  others?: Shape;
  needs?: string[];
  or?: Shape[];
}

/** It holds the shared shapes, and under "versions" the shape of a whole config in each version. */
const schemas = lazyTable<unknown>("openclaw-schemas.tsv");

export const configShapes = (): Record<string, Shape> => schemas("versions") as Record<string, Shape>;

export type Fault = { node: ConfigNode; path: KeyPath } & (
  | { kind: "unknown"; parent: ConfigNode; known: string[] }
  | { kind: "missing"; keys: string[] }
  | { kind: "type" | "choice"; wanted: string }
);

export function rulesOf(shape: Shape): Rules {
  return typeof shape === "string" ? ((schemas(shape) as Rules | undefined) ?? { type: shape }) : shape;
}

const TYPE_WORDS: Record<string, string> = { string: "a string", boolean: "true or false, without quotes" };

function numberWords({ number: kind, least, most }: Rules): string {
  const noun = kind === "whole" ? "a whole number" : "a number";
  if (least === undefined) return most === undefined ? noun : `${noun} up to ${number(most)}`;
  if (most !== undefined) return `${noun} from ${least} to ${number(most)}`;
  return least === 1 && kind === "whole" ? `${noun} above 0` : `${noun} from ${number(least)} up`;
}

function wordsFor(shape: Shape): string[] {
  const rules = rulesOf(shape);
  if (rules.or) return [...new Set(rules.or.flatMap(wordsFor))];
  if (rules.is) return rules.is.map((value) => JSON.stringify(value));
  if (rules.number) return [`${numberWords(rules)}, without quotes`];
  if (rules.each) return [rules.each === "string" ? "a list of strings" : "a list"];
  return [rules.keys ? "a table of keys and values" : (TYPE_WORDS[String(rules.type)] ?? String(rules.type))];
}

function hasType(node: ConfigNode, shape: Shape): boolean {
  const { or, is, number, each, keys, type } = rulesOf(shape);
  if (or) return or.some((option) => hasType(node, option));
  if (is) return is.some((value) => typeof value === typeof node.content);
  return type === "any" || node.type === (number ? "number" : each ? "array" : keys ? "object" : type);
}

function holds({ content, string, number: value = 0 }: ConfigNode, rules: Rules): boolean {
  // A variable that we cannot see may well hold a valid choice.
  if (rules.is) return rules.is.includes(content as Scalar) || Boolean(string?.includes("${"));
  const { number, least = -Infinity, most = Infinity } = rules;
  return value >= least && value <= most && (number !== "whole" || Number.isInteger(value));
}

function tableFaults(parent: ConfigNode, { keys = {}, others, needs = [] }: Rules, path: KeyPath): Fault[] {
  const known = Object.keys(keys).filter((key) => keys[key] !== "never");
  const faults = parent.entries.flatMap(([key, node]): Fault[] => {
    const shape = Object.hasOwn(keys, key) ? keys[key] : others;
    if (shape && shape !== "never") return faultsOf(node, shape, [...path, key]);
    return [{ kind: "unknown", node, path: [...path, key], parent, known }];
  });
  // A misspelt key is also a missing one, and is reported once.
  const hasUnknown = faults.some((fault) => fault.kind === "unknown" && fault.parent === parent);
  const missing = hasUnknown ? [] : needs.filter((key) => !parent.get(key));
  return missing.length ? [{ kind: "missing", node: parent, path, keys: missing }, ...faults] : faults;
}

/** A wrong fixed value, such as a `type`, most likely means that another option of a union was meant. */
const distanceOf = (faults: readonly Fault[]): number =>
  faults.length + 2 * faults.filter(({ kind }) => kind === "choice").length;

export function faultsOf(node: ConfigNode, shape: Shape, path: KeyPath = []): Fault[] {
  const rules = rulesOf(shape);
  const wrong = (kind: "type" | "choice"): Fault[] => [
    { kind, node, path, wanted: list(wordsFor(shape), Infinity, "or") },
  ];
  if (!hasType(node, shape)) return wrong("type");
  if (rules.or) {
    const tries = rules.or.filter((option) => hasType(node, option)).map((option) => faultsOf(node, option, path));
    return tries.reduce((best, faults) => (distanceOf(faults) < distanceOf(best) ? faults : best));
  }
  if (rules.keys) return tableFaults(node, rules, path);
  if (rules.each) return node.items.flatMap((item, index) => faultsOf(item, rules.each as Shape, [...path, index]));
  return holds(node, rules) ? [] : wrong(rules.is ? "choice" : "type");
}

/** The dotted keys at which a shape takes a key of this name, outside lists and tables of the user's own names. */
export function placesOf(name: string, shape: Shape): string[] {
  return Object.entries(rulesOf(shape).keys ?? {}).flatMap(([key, inner]) => [
    ...(key === name && inner !== "never" ? [key] : []),
    ...placesOf(name, inner).map((below) => `${key}.${below}`),
  ]);
}
