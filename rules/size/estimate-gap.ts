import { groupBy, maxBy } from "../../src/base/collections.ts";
import { count, number } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { hasPath, promptsByItem } from "../shared/prompts.ts";

export default defineRule({
  id: "estimate-gap",
  group: "size",
  severity: "info",
  summary: "The agent's own estimate of your text is far below the real count, as with Chinese",
  options: { percent: 66, tokens: 500 },
  measure: counted("missing from the estimate"),
  *check(context, options) {
    for (const prompts of groupBy(context.prompts, ({ agent }) => agent.id).values()) {
      const { estimate } = prompts[0];
      if (!estimate) continue;
      const large = promptsByItem(prompts, ({ sources }) =>
        sources.filter(({ load, tokens }) => load === "start" && tokens >= options.tokens),
      );
      const gaps = [...large.keys()]
        .filter(hasPath)
        .map((source) => ({ source, guess: estimate(source.text) }))
        .filter(({ source, guess }) => source.text !== "" && 100 * guess < options.percent * source.tokens);
      const worst = maxBy(gaps, ({ source, guess }) => source.tokens - guess);
      if (!worst) continue;
      const { source, guess } = worst;
      yield {
        at: topOf(source.path),
        in: large.get(source) ?? prompts,
        isAboutPrompt: true,
        harm: { value: source.tokens - guess, unit: "token" },
        message: (agents) => [
          `These ${count(source.tokens, "token")} count as ${number(guess)} in the estimate of ${agents}`,
        ],
        remedies: [{ text: "Leave more room under its token limits than it reports." }],
      };
    }
  },
});
