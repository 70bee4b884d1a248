import { count, dollars, priceBasis } from "../../src/base/words.ts";
import { type Cost, costOfTokens } from "../../src/prompt/cost.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";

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
