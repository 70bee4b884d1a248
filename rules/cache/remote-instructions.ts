import { defineRule } from "../../src/findings/rule.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { changingParts } from "./changing-parts.ts";

export default defineRule({
  id: "remote-instructions",
  group: "cache",
  severity: "warning",
  summary: "Instructions come from a URL",
  options: {},
  traits: { costsMoney: true },
  measure: REWRITTEN,
  *check(context) {
    for (const { prompt, source, change, tokens } of changingParts(context, "url")) {
      if (!change.from) continue;
      yield {
        at: change.from.at,
        in: [prompt],
        subject: source.name,
        harm: { value: tokens, unit: "token" },
        message: (agents) => [
          `Instructions from this URL can change or vanish at any request from ${agents}`,
          `Their size is unknown.${tokens ? ` ${rewriteSentence(prompt, tokens)}` : ""}`,
        ],
        remedies: [change.remedy ?? { text: "Keep a copy in the repository, and name that instead." }],
      };
    }
  },
});
