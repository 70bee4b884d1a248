import { defineRule } from "../../src/findings/rule.ts";
import { byDefault, reportSetting } from "../shared/settings.ts";

export default defineRule({
  id: "thinking-adaptive",
  group: "settings",
  severity: "warning",
  summary: "Thinking is adaptive with no effort chosen, where you could choose one",
  options: {},
  *check({ prompts }) {
    for (const prompt of prompts) {
      const { thinking, model } = prompt.settings;
      if (thinking?.value.mode !== "adaptive") continue;
      const { effort } = thinking.value;
      const meaning = effort ? `means ${effort} effort on every turn` : "leaves the effort to the provider";
      yield* reportSetting(prompt, thinking, (agents) => [
        `Thinking is adaptive${byDefault(thinking)} in ${agents}, which ${meaning}`,
        `That holds for version ${prompt.version} with ${model?.value ?? "this model"}. Thinking is billed as output.`,
      ]);
    }
  },
});
