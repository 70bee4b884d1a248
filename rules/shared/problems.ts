import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { ProblemKind } from "../../src/prompt/problem.ts";

/** The agents have already put these problems in words. */
export function reportProblems({ problems }: RuleContext, kind: ProblemKind): Observation[] {
  return problems
    .filter((problem) => problem.kind === kind)
    .map(({ agent, remedy, size, ...rest }) => ({ ...rest, in: agent, remedies: [remedy], harm: size }));
}
