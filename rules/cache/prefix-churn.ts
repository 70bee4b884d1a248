import { unique } from "../../src/base/collections.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { isCacheable, rewrittenTokens } from "../../src/prompt/cache.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { baseSources } from "../../src/prompt/totals.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { type FileSource, hasPath } from "../shared/prompts.ts";

const DAYS = 30;

/** The files whose own text is sent. A listed skill is not one: most edits leave its entry alone. */
function sentFiles(prompt: Prompt): FileSource[] {
  return isCacheable(prompt)
    ? baseSources(prompt).filter(
        (source): source is FileSource => source.sentLines.length > 0 && !source.listing && hasPath(source),
      )
    : [];
}

export default defineRule({
  id: "prefix-churn",
  group: "cache",
  severity: "warning",
  summary: "Git history shows that a cached file changed on over half of the last 30 days",
  options: { percent: 50, tokens: 2000 },
  traits: { costsMoney: true, needs: ["history"] },
  measure: REWRITTEN,
  *check({ prompts, history }, options) {
    const files = prompts.flatMap((prompt) =>
      sentFiles(prompt).map((source) => ({ prompt, source, path: source.path })),
    );
    const leastDays = Math.floor((DAYS * options.percent) / 100) + 1;
    const busy = history?.(unique(files.map(({ path }) => path)), DAYS, leastDays);
    for (const { prompt, source, path } of files) {
      const days = busy?.get(path);
      const tokens = days === undefined ? 0 : rewrittenTokens(prompt, source);
      if (tokens === 0) continue;
      yield {
        at: topOf(path),
        in: [prompt],
        harm: { value: tokens, unit: "token" },
        maxSeverity: tokens < options.tokens ? "info" : "warning",
        message: (agents) => [
          `This file changed on ${days} of the last ${DAYS} days, and each change breaks the cache of ${agents}`,
          rewriteSentence(prompt, tokens),
        ],
        remedies: [{ text: "Move the part that keeps changing to a file that is read on demand." }],
      };
    }
  },
});
