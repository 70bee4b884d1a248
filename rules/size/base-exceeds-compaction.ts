import { count, number, percent } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { totalsOf } from "../../src/prompt/totals.ts";
import { largestSource, placeOfSetting, whenStarted } from "../shared/prompts.ts";

/** A proposed trigger leaves the prompt this much room to grow before the finding comes back. */
const HEADROOM = 1.1;

const NO_SETTING = "Use a model with a larger window, or give the agent fewer tools.";

export default defineRule({
  id: "base-exceeds-compaction",
  group: "size",
  severity: "error",
  summary: "The base prompt alone is over the size at which the agent compacts, or over half of it",
  options: { percent: 50 },
  traits: { costsMoney: true },
  measure: {
    describe: ({ value, unit }) =>
      `${count(Math.abs(value), unit)} ${value > 0 ? "past" : "short of"} the start of compaction`,
  },
  *check(context, options) {
    for (const prompt of context.prompts) {
      const { compaction, window } = prompt.settings;
      const trigger = compaction?.value.isOn ? compaction.value.triggerTokens : undefined;
      if (!compaction || trigger === undefined) continue;
      const { total, builtin } = totalsOf(prompt, context.root);
      if (100 * total <= options.percent * trigger) continue;
      const written = [compaction, window].find((setting) => setting?.origin === "file");
      const largest = largestSource(prompt);
      const isOver = total > trigger;
      const own = total - builtin;
      const excess = total - Math.floor((options.percent * trigger) / 100);
      const withRoom = 1000 * Math.ceil((HEADROOM * 100 * total) / Math.max(1, options.percent) / 1000);
      const [remedy = { text: NO_SETTING }, ...others] = [
        ...(compaction.value.postpone?.({ least: total, withRoom }) ?? []),
        ...(excess < own ? [{ text: `Take ${number(excess)} of your ${count(own, "token")} out of the prompt.` }] : []),
      ];
      yield {
        at: written?.at ?? (largest ? topOf(largest.path) : placeOfSetting(prompt, compaction)),
        in: [prompt],
        isAboutPrompt: true,
        harm: { value: total - trigger, unit: "token" },
        maxSeverity: isOver ? "error" : "warning",
        message: (agents) => [
          trigger > 0
            ? `The base prompt fills ${percent(total, trigger)} of the room before compaction in ${agents}`
            : `There is no room before compaction in ${agents}`,
          `It takes ${count(total, "token")}${prompt.profile ? ` in ${prompt.profile}` : ""}${whenStarted(context, prompt)}, ` +
            `${number(own)} of them yours, and compaction starts at ${number(trigger)}. ` +
            `Compaction cannot shrink it, so it will run ${isOver ? "on every turn" : "often"}.`,
          compaction.value.cause ?? "",
        ],
        remedies: [remedy, ...others],
      };
    }
  },
});
