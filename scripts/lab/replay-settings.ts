import { isDeepStrictEqual } from "node:util";
import { priceKey } from "../../src/prompt/price.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Thinking } from "../../src/prompt/settings.ts";
import { baseSources } from "../../src/prompt/totals.ts";
import type { SentSettings } from "./case.ts";

/** A request does not show whether its effort was chosen, which is all that parts "adaptive" from "effort". */
function levelOf({ mode, effort, budgetTokens }: Thinking = { mode: "off" }): string | number {
  if (mode === "off") return mode;
  return (mode === "budget" ? budgetTokens : effort) ?? mode;
}

function cacheOf(prompt: Prompt): SentSettings["cache"] {
  const { mode, lifetimeSeconds = 0 } = prompt.settings.caching?.value ?? {};
  if (mode !== "breakpoints") return undefined;
  const breakpoints: number[] = [];
  let sent = 0;
  for (const { tokens, breakpoint } of baseSources(prompt)) {
    sent += tokens;
    if (breakpoint) breakpoints.push(sent);
  }
  return { lifetimeSeconds, breakpoints };
}

/** Where our model and a recording disagree on settings. A breakpoint may be `slack` tokens from its real place. */
export function settingDifferences(prompt: Prompt, real: SentSettings, slack: number): string[] {
  const { model, thinking } = prompt.settings;
  const cache = cacheOf(prompt);
  const near = cache?.breakpoints.map((tokens, index) => {
    const place = real.cache?.breakpoints[index] ?? Infinity;
    return Math.abs(tokens - place) <= slack ? place : tokens;
  });
  const pairs = {
    model: [priceKey(model?.value ?? ""), priceKey(real.model)],
    thinking: [levelOf(thinking?.value), levelOf(real.thinking)],
    cache: [cache && { ...cache, breakpoints: near }, real.cache],
  };
  return Object.entries(pairs)
    .filter(([, [ours, sent]]) => !isDeepStrictEqual(ours, sent))
    .map(
      ([what, [ours = null, sent = null]]) =>
        `${what}: predicted ${JSON.stringify(ours)}, real ${JSON.stringify(sent)}`,
    );
}
