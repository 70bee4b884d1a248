import { count, quote } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { rewrittenTokens } from "../../src/prompt/cache.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";
import { type Stamp, stampsOf } from "./stamps.ts";

const WORDS: Record<Stamp["what"], string> = {
  time: "holds a generated time, and each new one",
  id: "holds a generated id, and each new one",
  counter: "holds a counter, and each new value",
  placeholder: "is filled in from a placeholder, and each new value",
  "hand-kept date": "is a date kept by hand, and each new one",
};

export default defineRule({
  id: "volatile-content",
  group: "cache",
  severity: "warning",
  summary: "Cached text holds a generated time, id or counter, or a placeholder for one",
  options: {},
  traits: { costsMoney: true },
  measure: REWRITTEN,
  *check(context) {
    for (const [source, prompts] of allSources(context.prompts)) {
      if (!source.file || source.sentLines.length === 0 || source.load !== "start") continue;
      for (const { at, label, what } of stampsOf(source.file).filter((stamp) =>
        hasLine(source.sentLines, stamp.at.line),
      )) {
        const isHandKept = what === "hand-kept date";
        const text = isHandKept
          ? "Drop the stamp: version control has the date."
          : "Remove the line, or move it to a file that is read on demand.";
        for (const prompt of prompts) {
          const tokens = rewrittenTokens(prompt, source, at.line);
          if (tokens === 0) continue;
          yield {
            at,
            in: [prompt],
            subject: label,
            harm: { value: tokens, unit: "token" },
            maxSeverity: isHandKept ? "info" : "warning",
            message: (agents) => [
              `${quote(label)} ${WORDS[what]} breaks the cache of ${agents} for ${count(tokens, "token")}`,
              rewriteSentence(prompt, tokens),
            ],
            remedies: [{ text }],
          };
        }
      }
    }
  },
});
