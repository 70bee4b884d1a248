import { countTokens } from "../tokens/count.ts";
import { priceKey } from "./price.ts";
import type { Prompt, Source } from "./prompt.ts";
import { baseSources, baseTokens, modelEstimate, tokensOf } from "./totals.ts";

/** The shortest prefix that a provider caches, in its own tokens. From the vendors' docs of 2026; the first match holds. */
const MINIMUMS: readonly (readonly [model: RegExp, tokens: number])[] = [
  [/^claude-(?:opus-4-[56]|haiku-4-5)$/, 4096],
  [/^claude-(?:opus-4-7|3-5-haiku)$/, 2048],
  [/^claude-(?:(?:opus|fable|mythos)-5|(?:sonnet|haiku)-5-)/, 512],
  [/^(?:claude|gpt)-/, 1024],
  [/^gemini-2-5/, 2048],
  [/^gemini-/, 4096],
];

export function cacheMinimum({ settings: { model } }: Prompt): number {
  return MINIMUMS.find(([pattern]) => model && pattern.test(priceKey(model.value)))?.[1] ?? 0;
}

/** Whether caching is on, and the base prompt is long enough for it. */
export function isCacheable(prompt: Prompt): boolean {
  const mode = prompt.settings.caching?.value.mode ?? "off";
  return mode !== "off" && modelEstimate(prompt, baseTokens(prompt)) >= cacheMinimum(prompt);
}

/** How many of these leading sources a cache entry can hold: all, or with breakpoints, those up to the last. */
function cachedCount(prompt: Prompt, sources: readonly Source[]): number {
  if (prompt.settings.caching?.value.mode === "automatic") return sources.length;
  return sources.findLastIndex(({ breakpoint }) => breakpoint) + 1;
}

/** For each source of the base prompt, the tokens that a new conversation writes again instead of reading when it changes. */
export function rewritesOf(prompt: Prompt): Map<Source, number> {
  const sources = baseSources(prompt);
  const held = isCacheable(prompt) ? cachedCount(prompt, sources) : 0;
  const isAutomatic = prompt.settings.caching?.value.mode === "automatic";
  const rewrites = new Map<Source, number>();
  let rest = tokensOf(sources.slice(0, held));
  let sinceEntry = rest;
  for (const [index, source] of sources.entries()) {
    if (!rewrites.has(source)) rewrites.set(source, index < held ? sinceEntry : 0);
    rest -= source.tokens;
    if (isAutomatic || source.breakpoint) sinceEntry = rest;
  }
  return rewrites;
}

/** As `rewritesOf`, for a change on one line. Automatic caching keeps the text before it. */
export function rewrittenTokens(prompt: Prompt, changed: Source, line = 1): number {
  const tokens = rewritesOf(prompt).get(changed) ?? 0;
  const { file } = changed;
  if (tokens === 0 || !file || line === 1 || prompt.settings.caching?.value.mode !== "automatic") return tokens;
  return tokens - Math.min(changed.tokens - 1, countTokens(file.text.slice(0, file.offsetOf(line))));
}

export interface StablePrefix {
  /** What two conversations can share, whenever they start. */
  tokens: number;
  /** The last source in it. */
  last?: Source;
  /** The source whose changes end it, if one does. */
  endedBy?: Source;
}

export function stablePrefix(prompt: Prompt): StablePrefix {
  if (!isCacheable(prompt)) return { tokens: 0 };
  const sources = baseSources(prompt);
  const endedBy = sources.slice(0, cachedCount(prompt, sources)).find(({ changes }) => changes);
  const steady = endedBy ? sources.slice(0, sources.indexOf(endedBy)) : sources;
  const prefix = steady.slice(0, cachedCount(prompt, steady));
  if (modelEstimate(prompt, tokensOf(prefix)) < cacheMinimum(prompt)) return { tokens: 0, endedBy };
  return { tokens: tokensOf(prefix), last: prefix.findLast(({ tokens }) => tokens > 0), endedBy };
}
