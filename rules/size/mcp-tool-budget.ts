import { groupBy, maxBy } from "../../src/base/collections.ts";
import { count, number } from "../../src/base/words.ts";
import { defineRule, type Observation, type Rule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { type ServerSize, serverSizes } from "../shared/servers.ts";

const rule: Rule<{ tokens: number }> = defineRule({
  id: "mcp-tool-budget",
  group: "size",
  severity: "warning",
  summary: "One MCP server's tools take many tokens, and no budget covers them",
  options: { tokens: 5000 },
  traits: { costsMoney: true, weighs: "mcp" },
  measure: counted("over the threshold"),
  *check(context, options): Iterable<Observation> {
    const large = serverSizes(context).filter(
      ({ at, tokens }) => tokens > options.tokens && context.budget(at.path).mcp === undefined,
    );
    // Configs for which this rule is set differently are judged apart.
    const keyOf = ({ identity, at }: ServerSize): string =>
      `${JSON.stringify(context.optionsOf(rule, at.path))}\0${identity()}`;
    // Each agent has its own config for a server. They share one finding, at the config of the agent that pays most.
    for (const uses of groupBy(large, keyOf).values()) {
      const worst = maxBy(uses, ({ tokens }) => tokens);
      for (const use of uses) {
        const { subject, wasted, tokens, at, howToTrim } = use;
        const isAsWorst = tokens === worst.tokens && at.path === worst.at.path;
        yield {
          at: worst.at,
          in: use.in,
          subject,
          wasted,
          harm: { value: tokens - options.tokens, unit: "token" },
          message: (agents) => [
            `${worst.takes(agents)}, more than ${number(options.tokens)}`,
            isAsWorst ? worst.detail() : `${count(tokens, "token")}, from ${context.show(at.path)}.`,
          ],
          remedies: [{ text: howToTrim }, { text: `Set budget.mcp to ${worst.tokens} to accept this size.` }],
        };
      }
    }
  },
});

export default rule;
