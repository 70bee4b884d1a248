import { count, dollars, duration, number, percent, priceBasis } from "../base/words.ts";
import type { PromptDetail } from "../findings/result.ts";

function describeCost({ cost, model }: PromptDetail): string {
  if (!cost) return model ? `no price is known for ${model.value}` : "";
  const each =
    cost.cold === cost.cached
      ? `${dollars(cost.cold)} a request`
      : `${dollars(cost.cold)} cold, ${dollars(cost.cached)} cached`;
  return `${each} (${priceBasis(cost.model, cost.priceDate)})`;
}

function describeCache({ cache, tokens }: PromptDetail): string {
  if (!cache) return "";
  if (cache.stableTokens === 0) return `none, because ${cache.endsBecause}`;
  const lifetime = cache.lifetimeSeconds ? `, cached for ${duration(cache.lifetimeSeconds)}` : "";
  const size = `${count(cache.stableTokens, "token")} (${percent(cache.stableTokens, tokens.total)})${lifetime}`;
  return `${size}; it ends after ${cache.endsAfter}, because ${cache.endsBecause}`;
}

function describeEstimate({ tokens: { total, builtin, agentEstimate }, agentName }: PromptDetail): string {
  if (agentEstimate === total) return "";
  return `${agentName} takes your ${count(total - builtin, "token")} for about ${number(agentEstimate - builtin)}`;
}

/** The rows that `report` adds to an agent's summary. */
export function costRows(prompt: PromptDetail): string[][] {
  const { window, tokens } = prompt;
  return [
    ["Window", window ? `${percent(tokens.modelEstimate, window)} of ${count(window, "token")}` : ""],
    ["Cost", describeCost(prompt)],
    ["A month", prompt.dollars.total ? `${dollars(prompt.dollars.total)}; see "agent-budget cost"` : ""],
    ["Stable prefix", describeCache(prompt)],
    ["Own estimate", describeEstimate(prompt)],
  ].filter(([, text]) => text);
}
