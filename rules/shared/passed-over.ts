import type { Group } from "../../src/base/collections.ts";
import type { TextLoss } from "../../src/findings/finding.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { Message } from "../../src/prompt/problem.ts";
import type { PassedOver, Prompt } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { promptsByItem } from "./prompts.ts";

export type Missed = PassedOver & { remedy: Remedy };

/** The files that the user seems to have wanted sent, with the prompts that pass each over for this reason. */
export function missedFiles({ prompts }: RuleContext, reason: PassedOver["reason"]): Map<Missed, Group<Prompt>> {
  const isMissed = (file: PassedOver): file is Missed => file.reason === reason && file.remedy !== undefined;
  return promptsByItem(prompts, ({ passedOver }) => passedOver.filter(isMissed));
}

/** The loss of a finding that says "this file never arrives". */
export function wholeFile({ files }: RuleContext, path: string): TextLoss {
  return { lines: [[1, files.read(path)?.lineCount || 1]] };
}

export function reportMissed(
  context: RuleContext,
  { path, line = 1, remedy, maxSeverity }: Missed,
  prompts: readonly Prompt[],
  message: Message,
): Observation {
  const loss = wholeFile(context, path);
  return { at: { path, line, column: 1 }, in: prompts, loss, message, remedies: [remedy], maxSeverity };
}
