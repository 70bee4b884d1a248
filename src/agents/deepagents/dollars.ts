import { groupBy, sum, unique } from "../../base/collections.ts";
import { count, list } from "../../base/words.ts";
import type { Place, Span } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import { DEEP_AGENTS } from "./data.ts";

// The JS library hands the user's text to String.replace as the replacement, where these pairs have a meaning.
const PAIR = /\$[$&`']/g;
const PLACEHOLDER_TOKENS = 4;

/** The tokens of a section's own text, before and after the place where the user's goes. */
export interface Template {
  before: number;
  after: number;
}

export interface Substituted {
  /** Without the pieces of the template, whose text we do not hold. */
  text: string;
  pastedTokens: number;
  /** The parts of the given text that arrive as written. */
  kept: Span[];
  problems: Problem[];
}

function pastedBy(pair: string, { before, after }: Template): number {
  return { "$'": after, "$`": before, "$&": PLACEHOLDER_TOKENS }[pair] ?? 0;
}

function problemOf(pair: string, places: readonly [Place, ...Place[]], template: Template): Problem {
  const effect = pair === "$$" ? "a single $" : `${count(pastedBy(pair, template), "token")} of the agent's own prompt`;
  const others = unique(places.map(({ line }) => String(line))).slice(1);
  const also = others.length ? ` The same happens on ${others.length > 1 ? "lines" : "line"} ${list(others, 5)}.` : "";
  return {
    kind: "altered-text",
    agent: DEEP_AGENTS,
    at: places[0],
    subject: pair,
    message: (agents) => [
      `The characters ${pair} reach ${agents} as ${effect}`,
      `Only the JS library does this; the Python one does not.${also}`,
    ],
    remedy: { text: "Reword the text so that the two characters do not stand side by side." },
  };
}

export function substitute(text: string, template: Template, placeAt: (offset: number) => Place): Substituted {
  const matches = [...text.matchAll(PAIR)];
  const starts = [0, ...matches.map(({ index }) => index + 2)];
  return {
    text: text.replace(PAIR, (pair) => (pair === "$$" ? "$" : "")),
    pastedTokens: sum(matches, ([pair]) => pastedBy(pair, template)),
    kept: starts.map((start, index) => [start, matches[index]?.index ?? text.length]),
    problems: [...groupBy(matches, ([pair]) => pair)].map(([pair, [first, ...rest]]) =>
      problemOf(pair, [placeAt(first.index), ...rest.map(({ index }) => placeAt(index))], template),
    ),
  };
}
