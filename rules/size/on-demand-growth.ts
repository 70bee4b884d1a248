import { groupBy, joined, maxBy, sum, unique } from "../../src/base/collections.ts";
import { count, number } from "../../src/base/words.ts";
import { dirname } from "../../src/files/paths.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import { bodyOf } from "../../src/parse/frontmatter.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { countTokens, hasMoreTokens } from "../../src/tokens/count.ts";
import { counted } from "../shared/measures.ts";
import { allSources, hasPath, largestParts } from "../shared/prompts.ts";

/** Trying every file of a monorepo against every scoped rule would take longer than the rest of the run. */
const MOST_FOLDERS_TRIED = 100;

function* skills({ prompts }: RuleContext, most: number): Iterable<Observation> {
  for (const [{ kind, file, listing, trigger }, holders] of allSources(prompts)) {
    const isAskedFor = listing ? kind !== "subagent" : trigger && !trigger.matches;
    // A token takes at least a byte, so most files need no closer look.
    if (!file || !isAskedFor || file.bytes.length <= most || !hasMoreTokens(bodyOf(file), most)) continue;
    const tokens = countTokens(bodyOf(file));
    yield {
      at: topOf(file.path),
      in: holders,
      harm: { value: tokens - most, unit: "token" },
      message: (agents) => [
        `Using this ${listing ? kind : "file"} adds ${count(tokens, "token")} to the conversation in ${agents}`,
        `That is ${number(tokens - most)} over ${number(most)}, and it stays in every later request.`,
      ],
      remedies: [{ text: "Keep the steps here, and move reference material to files that are read only when needed." }],
    };
  }
}

function* reads(context: RuleContext, prompt: Prompt, most: number): Iterable<Observation> {
  const waiting = prompt.sources.filter(hasPath).filter(({ trigger }) => trigger?.matches);
  if (sum(waiting, ({ tokens }) => tokens) <= most) return;
  // A file and the imports that arrive with it need one test between them.
  const groups = [
    ...groupBy(
      waiting,
      ({ trigger, importedBy, path }) => `${importedBy?.[0]?.path ?? path}\0${trigger?.when}`,
    ).values(),
  ].map((sources) => ({ sources, first: sources[0] }));
  // A nested file comes with any file beside it. A scoped rule's own place says nothing of what brings it.
  const nested = groups.flatMap(({ first: { path, trigger } }) => (trigger?.scope ? [] : path));
  for (const read of unique([...context.files.sample(MOST_FOLDERS_TRIED), ...nested])) {
    const pulled = joined(groups, ({ first, sources }) => (first.trigger?.matches?.(read) ? sources : undefined));
    const tokens = sum(pulled, (source) => source.tokens);
    const largest = maxBy(pulled, (source) => source.tokens);
    if (!largest || tokens <= most) continue;
    yield {
      at: topOf(largest.path),
      in: [prompt],
      harm: { value: tokens - most, unit: "token" },
      message: (agents) => [
        `Reading ${waiting.some(({ path }) => path === read) ? `a file in ${context.show(dirname(read))}` : context.show(read)} pulls ${count(tokens, "token")} of instructions into ${agents}`,
        `That is ${number(tokens - most)} over ${number(most)}. ${largestParts(context, pulled)}`,
      ],
      remedies: [{ text: "Narrow what these files apply to, or move their reference material to skills." }],
    };
  }
}

export default defineRule({
  id: "on-demand-growth",
  group: "size",
  severity: "warning",
  summary: "Reading one file, or using one skill, can add many tokens to the conversation",
  options: { tokens: 10_000 },
  traits: { costsMoney: true },
  measure: counted("over the threshold"),
  *check(context, options) {
    yield* skills(context, options.tokens);
    // From the root, every nested file is still to come.
    for (const prompt of context.prompts)
      if (prompt.cwd === context.root) yield* reads(context, prompt, options.tokens);
  },
});
