import { monthIn } from "../engine/billing.ts";
import type { Session } from "../engine/session.ts";
import type { Bill } from "../findings/cost-result.ts";
import { totalOf } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** For each vendor's top models, its newest model of the next class down, as of December 2026. */
const NEXT_DOWN: readonly (readonly [top: RegExp, next: string])[] = [
  [/claude-(?:opus|fable|mythos)-[\w.-]+(?:\[1m\])?$/, "claude-sonnet-5-6"],
  [/gpt-[\d.]+-astra$/, "gpt-6.2-sol"],
  [/gemini-[\d.]+-pro(?:-preview)?$/, "gemini-3.8-flash"],
];

/** Another model gives other answers, so this stands beside the savings and not among them. */
export function onCheaperModel(session: Session, billed: Prompt): Bill["onCheaperModel"] {
  const present = billed.settings.model?.value ?? "";
  const [top, next] = NEXT_DOWN.find(([pattern]) => pattern.test(present)) ?? [];
  if (!top || !next) return undefined;
  const model = present.replace(top, next);
  const { prompts } = session.model({ folders: [billed.cwd], everywhere: false, skipsData: true }, { model });
  const same = prompts.find(({ agent, profile }) => agent.id === billed.agent.id && profile === billed.profile);
  const month = same && monthIn(session, same);
  const isCheaper = month?.unpriced.length === 0 && totalOf(month) < totalOf(monthIn(session, billed));
  return isCheaper ? { model, dollars: totalOf(month) } : undefined;
}
