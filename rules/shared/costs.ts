import { count, dollars, priceBasis } from "../../src/base/words.ts";
import type { Unit } from "../../src/prompt/budget.ts";
import { type Cost, costOfTokens } from "../../src/prompt/cost.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { OutputCap } from "../../src/prompt/settings.ts";

/** Rough, for English and code. A line can be of any length. */
const UNITS_PER_TOKEN: Partial<Record<Unit, number>> = { token: 1, character: 4, byte: 4 };

/** About how many tokens one result can take under a cap. Undefined where it has no bound in tokens. */
export function tokensUnder({ settings }: Prompt, { unit, limit, ceiling = Infinity }: OutputCap): number | undefined {
  const [size, perToken] = [Math.min(limit, ceiling), UNITS_PER_TOKEN[unit]];
  if (!perToken || size === Infinity) return undefined;
  return Math.min(Math.round(size / perToken), settings.window?.value ?? Infinity);
}

/** A sentence on what some tokens cost, after a space; nothing where the model has no price. */
export function costSentence(prompt: Prompt, tokens: number, say: (cost: Cost) => string): string {
  const cost = costOfTokens(prompt, tokens);
  return cost ? ` ${say(cost)} (${priceBasis(cost.price.model, cost.price.date)}).` : "";
}

/** What one change to cached text costs. */
export function rewriteSentence(prompt: Prompt, tokens: number): string {
  const cost = costSentence(
    prompt,
    tokens,
    ({ cold, cached }) => `That costs ${dollars(cold - cached)} more than reading them`,
  );
  return `Each change writes ${count(tokens, "token")} of the base prompt again, and the conversation after them.${cost}`;
}
