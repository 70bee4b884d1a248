import { groupBy, maxBy } from "../base/collections.ts";
import { type Fall, fallsOf, savingOf } from "../engine/billing.ts";
import { promptId } from "../engine/fold.ts";
import type { Session } from "../engine/session.ts";
import type { CostResult, Saving } from "../findings/cost-result.ts";
import { cents } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { type Idea, ideasFor, type Tried, untriedSavings } from "./ideas.ts";

/** A month's saving below this is not worth a change. */
const WORTH_A_CHANGE = 0.05;

type Savings = Pick<CostResult, "savings" | "untriedSavings" | "savingsTotal" | "savingsByBill">;

interface Priced extends Tried {
  idea: Idea;
  falls: Fall[];
  dollars: number;
}

/** Each saving is measured against the bills as they are, by running the model with the change. */
export function savingsOf(session: Session, billed: readonly Prompt[]): Savings {
  const bestWay = (idea: Idea, ways: readonly Tried[]): Priced | undefined => {
    const harmless = ways.filter(
      ({ trial }) => !trial.added.some(({ severity, loss }) => severity === "error" || loss),
    );
    const priced = harmless.map((tried) => {
      const after = tried.trial.session;
      const falls = fallsOf(session, billed, after, after.analyze().prompts);
      return { ...tried, idea, falls, dollars: savingOf(falls) };
    });
    return maxBy(priced, ({ dollars }) => dollars);
  };
  const all = ideasFor(session, billed).flatMap((idea) => bestWay(idea, idea(session)) ?? []);
  // Several findings may have one remedy.
  const ranked = [...groupBy(all, ({ trial }) => trial).values()]
    .map(([first]) => first)
    .filter(({ dollars }) => dollars >= WORTH_A_CHANGE)
    .sort((a, b) => b.dollars - a.dollars);

  // Each change is made on top of those before it, so tokens that two of them remove count once.
  let [together] = ranked;
  const leftOut = new Set<Idea>();
  for (const { idea, command, text } of ranked.slice(1)) {
    // The total is for the advice that is shown, and not for what the same finding would advise by then.
    const isAsShown = (way: Tried): boolean => (command ? way.command === command : way.text === text);
    const next = together && bestWay(idea, idea(together.trial.session).filter(isAsShown));
    if (together && next && next.dollars >= together.dollars) together = next;
    else leftOut.add(idea);
  }

  const byBill = (falls: readonly Fall[] = []): Saving["bills"] =>
    falls.map(({ prompt, interactive, unattended }) => ({
      ...promptId(session.tree, prompt),
      dollars: cents(interactive + unattended),
    }));
  return {
    savings: ranked.map(({ trial, idea, falls, dollars, ...said }) => ({
      ...said,
      dollars: cents(dollars),
      isInTotal: !leftOut.has(idea),
      bills: byBill(falls),
    })),
    untriedSavings: untriedSavings(session),
    savingsTotal: cents(together?.dollars ?? 0),
    savingsByBill: byBill(together?.falls),
  };
}
