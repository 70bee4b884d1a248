import { type Group, groupBy, sum, unique } from "../../src/base/collections.ts";
import { count, list, number } from "../../src/base/words.ts";
import type { Place } from "../../src/files/text-file.ts";
import { defineRule, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import type { Loss, Prompt } from "../../src/prompt/prompt.ts";
import { shrinkOrRaise } from "../shared/budgets.ts";
import { counted } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";
import { reportCutToolDescriptions } from "../shared/tool-descriptions.ts";

/** Most descriptions are over a cap as short as this, so it gets one finding in all. */
const SHORT_CAP = 100;
const MOST_NAMED = 5;

interface Cut {
  at: Place;
  name: string;
  loss: Loss;
  prompts: Group<Prompt>;
}

function reportOne(context: RuleContext, { at, loss: { budget, amount }, prompts }: Cut): Observation {
  return {
    at,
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

function reportTogether(context: RuleContext, cuts: Group<Cut>): Observation {
  const [{ at, loss }] = cuts;
  const { limit, unit, unconfirmed = "" } = loss.budget;
  const names = unique(cuts.map(({ name }) => name));
  return {
    at,
    subject: "short cap",
    in: unique(cuts.flatMap(({ prompts }) => prompts)),
    harm: { value: sum(cuts, (cut) => cut.loss.amount), unit },
    message: (agents) => [
      `Only the first ${count(limit, unit)} of ${count(names.length, "description")} reach ${agents}`,
      `Cut short: ${list(names, MOST_NAMED)}.`,
      unconfirmed,
    ],
    remedies: shrinkOrRaise(context, loss.budget, `Say when to use each skill within ${count(limit, unit)}`),
  };
}

export default defineRule({
  id: "truncated-description",
  group: "truncation",
  severity: "warning",
  summary: "A skill's or tool's description is too long, and the agent cuts it",
  options: {},
  traits: { checksPlugins: true, losesText: true },
  measure: counted("lost"),
  *check(context) {
    const cuts = [...allSources(context.prompts)].flatMap(([{ path, name, listing, loss }, prompts]): Cut | [] =>
      path && listing && loss?.budget.covers === "description"
        ? { at: { path, line: listing.line, column: 1 }, name: name ?? context.show(path), loss, prompts }
        : [],
    );
    const byCap = groupBy(cuts, ({ loss, prompts }) => `${prompts[0].agent.id} ${loss.budget.limit}`);
    for (const alike of byCap.values()) {
      const { limit, raisedBy } = alike[0].loss.budget;
      if (alike.length > 1 && limit < SHORT_CAP && !raisedBy) yield reportTogether(context, alike);
      else yield* alike.map((cut) => reportOne(context, cut));
    }
    yield* reportCutToolDescriptions(context);
  },
});
