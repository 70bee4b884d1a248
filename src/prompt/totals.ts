import { cached, oncePer, sum } from "../base/collections.ts";
import { isWithin } from "../files/paths.ts";
import { countTokens } from "../tokens/count.ts";
import { tokenizerOf } from "../tokens/tokenizers.ts";
import type { Prompt, Source } from "./prompt.ts";

/** o200k tokens of the first request, by whose they are. */
export interface Totals {
  total: number;
  builtin: number;
  project: number;
  user: number;
}

export const tokensOf = (sources: readonly Source[]): number => sum(sources, ({ tokens }) => tokens);

/** The sources of the first request. */
export const baseSources = oncePer((prompt: Prompt): readonly Source[] =>
  prompt.sources.filter(({ load }) => load === "start"),
);

export const baseTokens = oncePer((prompt: Prompt): number => tokensOf(baseSources(prompt)));

/** Start folders share most of their sources. This gives each once. */
export const distinctSources = oncePer((prompts: readonly Prompt[]): readonly Source[] => {
  const all = new Set<Source>();
  for (const { sources } of prompts) for (const source of sources) all.add(source);
  return [...all];
});

export function ownerOf({ path }: Source, root: string): "builtin" | "project" | "user" {
  if (path === undefined) return "builtin";
  return isWithin(path, root) ? "project" : "user";
}

const totalsByRoot = oncePer((_: Prompt) => new Map<string, Totals>());

export function totalsOf(prompt: Prompt, root: string): Readonly<Totals> {
  return cached(totalsByRoot(prompt), root, () => {
    const totals = { total: 0, builtin: 0, project: 0, user: 0 };
    for (const source of baseSources(prompt)) {
      totals.total += source.tokens;
      totals[ownerOf(source, root)] += source.tokens;
    }
    return totals;
  });
}

/** Scales an o200k count to the tokenizer of the prompt's model. */
export function modelEstimate(prompt: Prompt, tokens: number): number {
  return Math.round(tokens * tokenizerOf(prompt.settings.model?.value).factor);
}

/** We hold none of an agent's own text, so its parts and wrappers count at their o200k size. */
export function agentEstimate(prompt: Prompt): number {
  return sum(baseSources(prompt), ({ text, tokens }) =>
    text && prompt.estimate ? tokens - countTokens(text) + prompt.estimate(text) : tokens,
  );
}
