import { count, number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { shrinkOrRaise } from "../shared/budgets.ts";
import { counted } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";
import { reportCutToolDescriptions } from "../shared/tool-descriptions.ts";

export default defineRule({
  id: "truncated-description",
  group: "truncation",
  severity: "warning",
  summary: "One skill's or tool's description is over its own cap",
  options: {},
  traits: { checksPlugins: true, losesText: true },
  measure: counted("lost"),
  *check(context) {
    for (const [{ path, listing, loss }, prompts] of allSources(context.prompts)) {
      if (!path || !listing || loss?.budget.covers !== "description") continue;
      const { budget, amount } = loss;
      yield {
        at: { path, line: listing.line, column: 1 },
        in: prompts,
        harm: { value: amount, unit: budget.unit },
        message: (agents) => [
          `The last ${count(amount, budget.unit)} of this description never reach ${agents}`,
          `It has ${number(budget.wanted)}, and the cap is ${number(budget.limit)}.`,
          budget.unconfirmed ?? "",
        ],
        remedies: shrinkOrRaise(context, budget, `Shorten it by ${count(budget.wanted - budget.limit, budget.unit)}`),
      };
    }
    yield* reportCutToolDescriptions(context);
  },
});
