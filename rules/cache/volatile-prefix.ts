import { count } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { largestSource } from "../shared/prompts.ts";
import { changingParts } from "./changing-parts.ts";

export default defineRule({
  id: "volatile-prefix",
  group: "cache",
  severity: "info",
  summary: "The agent puts changing text ahead of your instructions, and a setting can turn that off",
  options: { tokens: 2000 },
  traits: { costsMoney: true },
  measure: REWRITTEN,
  *check(context, options) {
    const reported = new Set<string>();
    for (const { prompt, source, change, tokens } of changingParts(context, undefined)) {
      const after = tokens - source.tokens;
      const largest = change.remedy && after >= options.tokens && largestSource(prompt);
      // One setting mends every start folder.
      if (!largest || !change.remedy || reported.has(`${prompt.agent.id} ${source.name}`)) continue;
      reported.add(`${prompt.agent.id} ${source.name}`);
      yield {
        at: topOf(largest.path),
        in: [prompt],
        subject: source.name,
        isAboutPrompt: true,
        harm: { value: after, unit: "token" },
        message: (agents) => [
          `In ${agents} the ${source.name} precedes ${count(after, "stable token")}, and changes ${change.when}`,
          rewriteSentence(prompt, tokens),
        ],
        remedies: [change.remedy],
      };
    }
  },
});
