import { defineRule } from "../../src/findings/rule.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { changingParts } from "./changing-parts.ts";

export default defineRule({
  id: "remote-instructions",
  group: "cache",
  severity: "warning",
  summary: "Instructions come from a URL",
  options: {},
  *check(context) {
    for (const { prompt, source, change, tokens } of changingParts(context, "url")) {
      if (!change.from) continue;
      yield {
        at: change.from.at,
        in: [prompt],
        subject: source.name,
        amount: tokens,
        message: (agents) => [
          `Instructions from this URL can change or vanish at any request from ${agents}`,
          `Their size is unknown.${tokens ? ` ${rewriteSentence(prompt, tokens)}` : ""}`,
        ],
        remedy: change.remedy ?? { text: "Keep a copy in the repository, and name that instead." },
      };
    }
  },
});
