import { sum } from "../base/collections.ts";
import type { Prompt, Source } from "./prompt.ts";
import { baseSources } from "./totals.ts";

/**
 * The tokens of the base prompt that would have been read from the cache and are written again when this source
 * changes. The conversation after them is written again too.
 */
export function rewrittenTokens(prompt: Prompt, changed: Source): number {
  const mode = prompt.settings.caching?.value.mode;
  const sources = baseSources(prompt);
  const index = sources.indexOf(changed);
  if (index === -1 || mode === undefined || mode === "off") return 0;
  if (mode === "automatic") return sum(sources.slice(index), ({ tokens }) => tokens);
  const start = sources.slice(0, index).findLastIndex(({ breakpoint }) => breakpoint) + 1;
  const end = sources.findLastIndex(({ breakpoint }) => breakpoint) + 1;
  return sum(sources.slice(start, end), ({ tokens }) => tokens);
}
