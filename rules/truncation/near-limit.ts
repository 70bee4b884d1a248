import { maxBy } from "../../src/base/collections.ts";
import { count, number, percent } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { type Budget, causeOf, limitPhrase } from "../../src/prompt/budget.ts";
import { excessOf, shrinkOrRaise } from "../shared/budgets.ts";
import { promptsByItem, sourcesWhere, whenStarted } from "../shared/prompts.ts";

const SPENDERS = { file: "This file fills", files: "This file and the others fill", listing: "The entries fill" };

export default defineRule({
  id: "near-limit",
  group: "truncation",
  severity: "warning",
  summary: "Your files are close to a size limit at which the agent cuts text",
  options: { percent: 90 },
  traits: { family: { name: "cut", stage: 0 } },
  measure: { describe: ({ value }) => `${value / 10}% of the limit` },
  *check(context, options) {
    const cutting = new Set<Budget>();
    // A file that loses text, or starves another, already has an error that says more than this would.
    const blamed = new Set<string | undefined>();
    for (const { loss, path } of sourcesWhere(context.prompts, (source) => source.loss).keys()) {
      if (!loss || !path) continue;
      cutting.add(loss.budget);
      if (loss.lines.length) blamed.add(path).add(causeOf(loss.budget, path)?.path);
    }
    for (const [budget, prompts] of promptsByItem(context.prompts, ({ budgets }) => budgets)) {
      const { covers, wanted, limit, unit } = budget;
      if (covers === "description" || cutting.has(budget) || 100 * wanted < options.percent * limit) continue;
      const claims = budget.claims.filter((claim) => claim.path !== undefined);
      const path = maxBy(claims, (claim) => claim.wanted)?.path;
      if (path === undefined || blamed.has(path)) continue;
      const spenders = covers === "files" && claims.length === 1 ? SPENDERS.file : SPENDERS[covers];
      const room = Math.max(0, limit - wanted);
      const excess = Math.floor(wanted - (options.percent * limit) / 100) + 1;
      yield {
        at: topOf(path),
        in: prompts,
        subject: budget.name,
        isAboutPrompt: covers !== "file",
        harm: { value: Math.round((1000 * wanted) / limit), unit: "thousandth" },
        excess: excessOf(budget, prompts[0], options.percent),
        message: (agents) => [
          `${room ? `Only ${count(room, unit)} more` : "Nothing more"} will fit before text is cut for ${agents}`,
          `${spenders} ${number(limit - room)} (${percent(limit - room, limit)}) of ${limitPhrase(budget)}${whenStarted(context, prompts[0])}.`,
          budget.unconfirmed ?? "",
        ],
        remedies: shrinkOrRaise(context, budget, `Free ${count(excess, unit)} or more`),
      };
    }
  },
});
