import { count, dollars, shellWord } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import { cents, monthOf, totalOf } from "../../src/prompt/month.ts";
import { unattendedOf } from "../../src/prompt/unattended.ts";
import { requestsPerMonth } from "../../src/prompt/workload.ts";
import { largestSource, whenStarted } from "./prompts.ts";

/** The prompts that cost more in a month than `budget.dollars`, and those that cannot be priced. */
export function* overDollars(context: RuleContext): Iterable<Observation> {
  const limit = context.budget().dollars;
  if (limit === undefined) return;
  for (const prompt of context.prompts) {
    const workload = context.workloadOf(prompt);
    const cost = monthOf(prompt, workload);
    const [total, [unpriced]] = [totalOf(cost), cost.unpriced];
    const [dearest] = unattendedOf(prompt).sort((a, b) => (b.dollars?.least ?? 0) - (a.dollars?.least ?? 0));
    const file = topOf(largestSource(prompt)?.path ?? prompt.cwd);
    if (total > limit)
      yield {
        at: (cost.unattended > cost.interactive && dearest?.at) || file,
        in: [prompt],
        subject: "dollars",
        isAboutPrompt: true,
        harm: { value: cents(total - limit), unit: "dollar" },
        dollars: total,
        message: (agents) => [
          `The base prompt costs ${dollars(total)} a month in ${agents}${whenStarted(context, prompt)}, ` +
            `${dollars(total - limit)} over your budget of ${dollars(limit)}`,
          `That is input for ${count(requestsPerMonth(workload), "request")}${cost.unattended ? `, and ${dollars(cost.unattended)} for what runs unattended` : ""}.`,
        ],
        remedies: [
          {
            text: `Run "agent-budget cost${prompt.cwd === context.root ? "" : ` ${shellWord(context.show(prompt.cwd))}`}" for the changes that save most.`,
          },
          { text: `Raise budget.dollars to ${Math.ceil(total)}.` },
        ],
      };
    else if (unpriced !== undefined)
      yield {
        at: prompt.settings.model?.at ?? file,
        in: [prompt],
        subject: "unpriced",
        isInherited: true,
        maxSeverity: unpriced === null ? "info" : "warning",
        message: (agents) => [
          `budget.dollars cannot be checked for ${agents}, since ${unpriced === null ? "the files name no model" : `${unpriced} has no price`}`,
        ],
        remedies: [
          { text: unpriced === null ? "Name one with --model." : 'Give it one under "prices" in your config.' },
        ],
      };
  }
}
