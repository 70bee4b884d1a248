import { sum } from "../../src/base/collections.ts";
import { count } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { baseSources } from "../../src/prompt/totals.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { changingParts } from "./changing-parts.ts";

export default defineRule({
  id: "volatile-hook",
  group: "cache",
  severity: "warning",
  summary: "A hook puts the time or a random value ahead of cached text",
  options: {},
  traits: { checksPlugins: true, costsMoney: true },
  measure: REWRITTEN,
  *check(context) {
    for (const { prompt, source, change, tokens } of changingParts(context, "hook")) {
      const sources = baseSources(prompt);
      const later = sources.slice(sources.indexOf(source) + 1);
      // Past the last breakpoint, text is still shared by runs that repeat a prompt, as scripts do.
      const isAheadOfFiles = sources.includes(source) && later.some(({ kind }) => kind === "instructions");
      const exposed = tokens || (isAheadOfFiles ? sum(later, (each) => each.tokens) : 0);
      if (!change.from || exposed === 0 || prompt.settings.caching?.value.mode === "off") continue;
      yield {
        at: change.from.at,
        in: [prompt],
        subject: source.name,
        harm: { value: exposed, unit: "token" },
        maxSeverity: isAheadOfFiles ? "warning" : "info",
        message: (agents) => [
          `This hook puts a changing value ahead of ${count(exposed, "token")} in ${agents}`,
          rewriteSentence(prompt, exposed),
        ],
        remedies: [change.remedy ?? { text: "Leave the clock or random value out of the hook's output." }],
      };
    }
  },
});
