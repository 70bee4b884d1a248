import { dollars } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { overDollars } from "../shared/dollar-budget.ts";
import { counted } from "../shared/measures.ts";
import {
  overFile,
  overGrowth,
  overManifestGrowth,
  overPlugin,
  overServer,
  overTotal,
} from "../shared/token-budgets.ts";

export default defineRule({
  id: "over-budget",
  group: "size",
  severity: "error",
  summary: "One of the budgets in your config is exceeded",
  options: {},
  traits: { costsMoney: true, holdsFor: ["undecodable"] },
  measure: {
    describe: (harm) =>
      harm.unit === "dollar" ? `${dollars(harm.value)} over the budget` : counted("over the budget").describe(harm),
  },
  *check(context) {
    yield* overFile(context);
    yield* overServer(context);
    yield* overGrowth(context);
    yield* overManifestGrowth(context);
    yield* overPlugin(context);
    yield* overDollars(context);
    yield* overTotal(context, "project", "The repository's files take");
    yield* overTotal(context, "total", "The base prompt takes");
  },
});
