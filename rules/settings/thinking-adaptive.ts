import { dollars } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { priceOf } from "../../src/prompt/cost.ts";
import { byDefault, reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

const HIGH_EFFORTS = ["high", "xhigh", "max"];

export default defineRule({
  id: "thinking-adaptive",
  group: "settings",
  severity: "warning",
  summary: "Thinking is set to adaptive, or is adaptive at high effort by default",
  options: {},
  traits: SETTING_TRAITS,
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { thinking, model } = prompt.settings;
      if (thinking?.value.mode !== "adaptive") continue;
      const { effort } = thinking.value;
      // A middling default is no finding: the summary gives it, and choosing it would change nothing.
      if (thinking.origin === "default" && !HIGH_EFFORTS.includes(effort ?? "")) continue;
      const meaning = effort ? `means ${effort} effort on every turn` : "leaves the effort to the provider";
      const output = priceOf(prompt)?.tiers[0].output;
      const rate = output ? `, at ${dollars(output)} a million tokens` : "";
      yield* reportSetting(prompt, thinking, (agents) => [
        `Thinking is adaptive${byDefault(thinking)} in ${agents}, which ${meaning}${rate}`,
        `That holds for version ${prompt.version} with ${model?.value ?? "this model"}. Thinking is billed as output.`,
      ]);
    }
  },
});
