import { oncePer } from "../../src/base/collections.ts";
import type { RuleContext } from "../../src/findings/rule.ts";
import { rewrittenTokens } from "../../src/prompt/cache.ts";
import type { Change, Prompt, Source } from "../../src/prompt/prompt.ts";

export interface ChangingPart {
  prompt: Prompt;
  source: Source;
  change: Change;
  /** What a change to it writes again. */
  tokens: number;
}

const changingSources = oncePer(({ sources }: Prompt) => sources.filter(({ changes }) => changes));

/** The parts of each base prompt that change by themselves: text from a URL or a hook, or else the agent's own. */
export function* changingParts({ prompts }: RuleContext, from: "url" | "hook" | undefined): Iterable<ChangingPart> {
  for (const prompt of prompts) {
    for (const source of changingSources(prompt)) {
      const change = source.changes;
      // A part that nothing can remove is no finding.
      if (change && change.from?.kind === from && (from || change.remedy))
        yield { prompt, source, change, tokens: rewrittenTokens(prompt, source) };
    }
  }
}
