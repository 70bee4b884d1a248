import { count, number } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { monthOfSources } from "../../src/prompt/month.ts";
import { baseSources, totalsOf } from "../../src/prompt/totals.ts";
import { counted } from "../shared/measures.ts";
import { hasPath, largestParts, largestSource, whenStarted } from "../shared/prompts.ts";

export default defineRule({
  id: "base-prompt-size",
  group: "size",
  severity: "warning",
  summary: "Your files add many tokens to the base prompt, and you have set no budget for them",
  options: { tokens: 10_000 },
  traits: { costsMoney: true, weighs: "instructions" },
  measure: counted("over the threshold"),
  *check(context, options) {
    const { project, total } = context.budget();
    if (project !== undefined || total !== undefined) return;
    for (const prompt of context.prompts) {
      const totals = totalsOf(prompt, context.root);
      const share = totals.project + totals.user;
      const largest = share > options.tokens && largestSource(prompt);
      if (!largest) continue;
      yield {
        at: topOf(largest.path),
        in: [prompt],
        isAboutPrompt: true,
        harm: { value: share - options.tokens, unit: "token" },
        wasted: (_, workload) => monthOfSources(prompt, workload, hasPath),
        message: (agents) => [
          `Your files add ${count(share, "token")} to every request from ${agents}`,
          `That is ${number(share - options.tokens)} over ${number(options.tokens)}${whenStarted(context, prompt)}. ` +
            largestParts(context, baseSources(prompt)),
        ],
        remedies: [
          {
            text: "Move what only some tasks need into skills or files read on demand, or accept the size with budget.project in agent-budget.config.json.",
          },
        ],
      };
    }
  },
});
