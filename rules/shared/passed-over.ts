import type { Group } from "../../src/base/collections.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { Message } from "../../src/prompt/problem.ts";
import type { PassedOver, Prompt } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { shared } from "./prompts.ts";

export type Missed = PassedOver & { remedy: Remedy };

/** The files that the user seems to have wanted sent, with the prompts that pass each over for this reason. */
export function missedFiles({ prompts }: RuleContext, reason: PassedOver["reason"]): Map<Missed, Group<Prompt>> {
  const isMissed = (file: PassedOver): file is Missed => file.reason === reason && file.remedy !== undefined;
  return shared(prompts, ({ passedOver }) => passedOver.filter(isMissed));
}

export function reportMissed(
  { path, line = 1, remedy, maxSeverity }: Missed,
  prompts: readonly Prompt[],
  message: Message,
): Observation {
  return { at: { path, line, column: 1 }, in: prompts, message, remedies: [remedy], maxSeverity };
}

export { arrivesIn } from "../../src/prompt/arrival.ts";
