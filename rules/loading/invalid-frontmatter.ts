import { groupBy, unique } from "../../src/base/collections.ts";
import { list } from "../../src/base/words.ts";
import { defineRule, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import { hiddenSlipIn } from "../../src/parse/frontmatter.ts";
import { missedFiles, reportMissed } from "../shared/passed-over.ts";
import { reportProblems } from "../shared/problems.ts";
import { withSyntaxRemedy } from "../shared/syntax-remedies.ts";

/** The agents that list the file all the same. */
function tolerantAgents({ prompts }: RuleContext, path: string): string[] {
  const listing = prompts.filter(({ sources }) =>
    sources.some((source) => source.path === path && source.listing?.listed),
  );
  const isSplit = (id: string): boolean =>
    prompts.some(({ agent, passedOver }) => agent.id === id && passedOver.some((file) => file.path === path));
  return unique(
    listing.map(({ agent, profile }) => (profile && isSplit(agent.id) ? `${agent.name} (${profile})` : agent.name)),
  );
}

export default defineRule({
  id: "invalid-frontmatter",
  group: "loading",
  severity: "error",
  summary: "A mistake in the frontmatter makes an agent drop a skill or subagent, or lose its description",
  options: {},
  traits: { checksPlugins: true, losesText: true },
  *check(context) {
    const dropped = [...missedFiles(context, "invalid")].map(([missed, prompts]): Observation => {
      const others = tolerantAgents(context, missed.path);
      const contrast = others.length ? `It still loads in ${list(others)}.` : "";
      const file = context.files.read(missed.path);
      return reportMissed(context, missed, prompts, (agents) => [
        `This file is never offered to the model in ${agents}, because ${missed.because}`,
        (file && hiddenSlipIn(file)) ?? "",
        contrast,
      ]);
    });
    // Parsers stumble on different lines, but one broken header is one finding.
    for (const reports of groupBy(
      [...dropped, ...reportProblems(context, "invalid-frontmatter")],
      ({ at }) => at.path,
    ).values()) {
      yield* reports.map((report) =>
        withSyntaxRemedy(context, { ...report, at: reports[0].at, subject: undefined }, true),
      );
    }
  },
});
