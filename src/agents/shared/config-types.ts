import { list } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import { type ConfigEffect, consequence } from "./problems.ts";

const isInteger = (node: ConfigNode, least: number): boolean =>
  Number.isInteger(node.number) && Number(node.number) >= least;

const TYPES = {
  string: { words: "a string", holds: (node) => node.type === "string" },
  boolean: { words: "true or false, without quotes", holds: (node) => node.type === "boolean" },
  number: { words: "a number, without quotes", holds: (node) => node.type === "number" },
  count: { words: "a whole number, without quotes", holds: (node) => isInteger(node, 0) },
  positive: { words: "a whole number above 0, without quotes", holds: (node) => isInteger(node, 1) },
  strings: { words: "a list of strings", holds: (node) => node.strings?.length === node.items.length },
  array: { words: "a list", holds: (node) => node.type === "array" },
  object: { words: "a table of keys and values", holds: (node) => node.type === "object" },
} satisfies Record<string, { words: string; holds: (node: ConfigNode) => boolean }>;

/** A type, or the strings that are allowed. */
export type ExpectedType = keyof typeof TYPES | readonly string[];

/** The values at a dotted key, in which `*` stands for every entry or item. */
export function nodesAt(root: ConfigNode, dottedKey: string): ConfigNode[] {
  const step = (node: ConfigNode, key: string): ConfigNode | ConfigNode[] =>
    key === "*" ? [...node.items, ...node.entries.map(([, value]) => value)] : (node.get(key) ?? []);
  return dottedKey.split(".").reduce((nodes, key) => nodes.flatMap((node) => step(node, key)), [root]);
}

/** The known keys whose value has the wrong type. Values are never quoted, since one may be a secret. */
export function typeProblems(
  agent: AgentName,
  config: ConfigNode,
  expected: Readonly<Record<string, ExpectedType>>,
  effect: ConfigEffect,
): Problem[] {
  return Object.entries(expected).flatMap(([key, type]) => {
    const { words, holds } =
      typeof type === "string"
        ? TYPES[type]
        : {
            words: list(
              type.map((choice) => `"${choice}"`),
              Infinity,
              "or",
            ),
            holds: (node: ConfigNode) => type.includes(node.value as string),
          };
    return nodesAt(config, key)
      .filter((node) => !holds(node))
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
