import { number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { serverSizes } from "../shared/servers.ts";

export default defineRule({
  id: "mcp-tool-budget",
  group: "size",
  severity: "warning",
  summary: "One MCP server's tools take many tokens, and no budget covers them",
  options: { tokens: 5000 },
  traits: { costsMoney: true, weighs: "mcp" },
  measure: counted("over the threshold"),
  *check(context, options) {
    for (const { tokens, takes, detail, howToTrim, ...place } of serverSizes(context)) {
      if (tokens <= options.tokens || context.budget(place.at.path).mcp !== undefined) continue;
      yield {
        ...place,
        harm: { value: tokens - options.tokens, unit: "token" },
        message: (agents) => [`${takes(agents)}, more than ${number(options.tokens)}`, detail()],
        remedies: [{ text: `${howToTrim} To accept this size, set budget.mcp to ${tokens}.` }],
      };
    }
  },
});
