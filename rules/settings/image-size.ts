import { count, number } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { counted } from "../shared/measures.ts";
import { reportSetting, SETTING_TRAITS } from "../shared/settings.ts";

export default defineRule({
  id: "image-size",
  group: "settings",
  severity: "warning",
  summary: "Images are sent far larger than the default",
  options: { percent: 150 },
  traits: SETTING_TRAITS,
  measure: counted("a side"),
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      const { imageSize } = prompt.settings;
      if (!imageSize) continue;
      const { pixels, defaultPixels } = imageSize.value;
      if (100 * pixels <= options.percent * defaultPixels) continue;
      const area = Number(((pixels / defaultPixels) ** 2).toFixed(1));
      yield* reportSetting(
        prompt,
        imageSize,
        (agents) => [
          `Images of up to ${count(pixels, "pixel")} a side are sent by ${agents}`,
          `That is ${area} times the area of the default ${number(defaultPixels)}. An image's tokens grow with its area, up to the provider's own limit.`,
        ],
        { harm: { value: pixels, unit: "pixel" } },
      );
    }
  },
});
