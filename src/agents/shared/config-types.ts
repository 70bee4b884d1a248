import { joined } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import { type ConfigEffect, consequence } from "./problems.ts";

const isInteger = (node: ConfigNode, least: number): boolean =>
  Number.isInteger(node.number) && Number(node.number) >= least;

export interface ValueType {
  /** Ends the sentence "Make it …". */
  words: string;
  holds: (node: ConfigNode) => boolean;
}

const TYPES = {
  string: { words: "a string", holds: (node) => node.type === "string" },
  boolean: { words: "true or false, without quotes", holds: (node) => node.type === "boolean" },
  number: { words: "a number, without quotes", holds: (node) => node.type === "number" },
  count: { words: "a whole number, without quotes", holds: (node) => isInteger(node, 0) },
  positive: { words: "a whole number above 0, without quotes", holds: (node) => isInteger(node, 1) },
  strings: { words: "a list of strings", holds: (node) => node.strings?.length === node.items.length },
  array: { words: "a list", holds: (node) => node.type === "array" },
  object: { words: "a table of keys and values", holds: (node) => node.type === "object" },
} satisfies Record<string, ValueType>;

/** A type, or the strings that are allowed. */
export type ExpectedType = keyof typeof TYPES | readonly string[] | ValueType;

export function valueType(type: ExpectedType): ValueType {
  if (typeof type === "string") return TYPES[type];
  if ("holds" in type) return type;
  const choices = type.map((choice) => `"${choice}"`);
  return { words: list(choices, Infinity, "or"), holds: (node) => type.includes(node.value as string) };
}

/** One of several types. The advice names the first, which is the usual one. */
export function either(usual: ExpectedType, ...others: ExpectedType[]): ValueType {
  const holds = (node: ConfigNode): boolean => [usual, ...others].some((type) => valueType(type).holds(node));
  return { words: valueType(usual).words, holds };
}

/** A table that must have these keys. */
export function tableWith(...keys: string[]): ValueType {
  return {
    words: `a table with ${list(keys.map((key) => `"${key}"`))}`,
    holds: (node) => keys.every((key) => node.get(key)),
  };
}

/** Gives one type to several dotted keys, which are written with spaces between them. */
export function allTyped(type: ExpectedType, keys: string, prefix = ""): Record<string, ExpectedType> {
  return Object.fromEntries(keys.split(/\s+/).map((key) => [prefix + key, type]));
}

/** The values at a dotted key, in which `*` stands for every entry or item. */
export function nodesAt(root: ConfigNode, dottedKey: string): ConfigNode[] {
  const step = (node: ConfigNode, key: string): ConfigNode[] | undefined => {
    if (key === "*") return [...node.items, ...node.entries.map(([, value]) => value)];
    const inner = node.get(key);
    return inner && [inner];
  };
  return dottedKey.split(".").reduce((nodes, key) => joined(nodes, (node) => step(node, key)), [root]);
}

/** The known keys whose value has the wrong type. Values are never quoted, since one may be a secret. */
export function typeProblems(
  agent: AgentName,
  config: ConfigNode,
  expected: Readonly<Record<string, ExpectedType>>,
  effect: ConfigEffect,
): Problem[] {
  const wrong = new Set<ConfigNode>();
  // What lies in a value of the wrong type is no fault of its own.
  const liesInWrong = (key: string): boolean =>
    key.endsWith(".*") && nodesAt(config, key.slice(0, -2)).some((node) => wrong.has(node));
  // A config sets few of the keys.
  const written = new Set(["*", ...config.entries.map(([key]) => key)]);
  return joined(Object.entries(expected), ([key, type]) => {
    if (!written.has(key.split(".", 1)[0] ?? "") || liesInWrong(key)) return undefined;
    const { words, holds } = valueType(type);
    return nodesAt(config, key)
      .filter((node) => !holds(node) && wrong.add(node))
      .map((node) => ({
        kind: "invalid-config" as const,
        agent,
        at: node.place,
        subject: keyName(node.key),
        message: (agents) => [`The value of ${keyName(node.key)} ${consequence(effect, agents)}`],
        remedy: { text: `Make it ${words}.` },
      }));
  });
}
