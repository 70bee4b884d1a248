import { groupBy, maxBy, sum } from "../base/collections.ts";
import { type Month, monthOf, totalOf } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { baseSources } from "../prompt/totals.ts";
import type { Session } from "./session.ts";

/** Less than this rounds to no cents. */
const LEAST_DOLLARS = 0.005;

const payerOf = ({ agent, profile }: Prompt): string => `${agent.id}\0${profile}`;
const hasOwnText = (prompt: Prompt): boolean => baseSources(prompt).some(({ path, tokens }) => path && tokens > 0);

export const monthIn = (session: Session, prompt: Prompt): Month => monthOf(prompt, session.workloadOf(prompt));

/**
 * One prompt for each agent and profile: the one in this folder. An agent that gets none of the user's text at the root
 * is hardly started there, so its dearest start folder stands in.
 */
export function billedPrompts(session: Session, prompts: readonly Prompt[], cwd = session.tree.root): Prompt[] {
  return [...groupBy(prompts, payerOf).values()].map((own) => {
    const here = own.find((prompt) => prompt.cwd === cwd) ?? own[0];
    if (cwd !== session.tree.root || hasOwnText(here)) return here;
    return maxBy(own.filter(hasOwnText), (prompt) => totalOf(monthIn(session, prompt))) ?? here;
  });
}

/** By how much one bill falls. It is negative where the bill rises. */
export interface Fall {
  prompt: Prompt;
  interactive: number;
  unattended: number;
}

/** The bills that differ between two sessions, given the later one's prompts. */
export function fallsOf(before: Session, billed: readonly Prompt[], after: Session, later: readonly Prompt[]): Fall[] {
  const byPayer = groupBy(later, payerOf);
  return billed.flatMap((prompt) => {
    const now = byPayer.get(payerOf(prompt))?.find(({ cwd }) => cwd === prompt.cwd);
    if (!now) return [];
    const [was, is] = [monthIn(before, prompt), monthIn(after, now)];
    // Losing a price saves nothing.
    if (was.unpriced.length !== is.unpriced.length) return [];
    const [interactive, unattended] = [was.interactive - is.interactive, was.unattended - is.unattended];
    return Math.abs(interactive) + Math.abs(unattended) < LEAST_DOLLARS ? [] : { prompt, interactive, unattended };
  });
}

/**
 * People work with one agent or another, so only the interactive part that moves most counts, be it up or down.
 * Unattended runs all happen.
 */
export function savingOf(falls: readonly Fall[]): number {
  const interactive = maxBy(falls, (fall) => Math.abs(fall.interactive))?.interactive ?? 0;
  return interactive + sum(falls, ({ unattended }) => unattended);
}
