import type { Observation, Traits } from "../../src/findings/rule.ts";
import type { Message } from "../../src/prompt/problem.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import type { Setting } from "../../src/prompt/settings.ts";
import { placeOfSetting } from "./prompts.ts";

/** Some agents decode a config that is saved as UTF-16, and then its settings count. */
export const SETTING_TRAITS: Traits = { costsMoney: true, holdsFor: ["undecodable"] };

/** A risky value that the user chose is a warning; one that they inherited is advice. With no choice, it is nothing. */
export function reportSetting(
  prompt: Prompt,
  setting: Setting<unknown>,
  message: Message,
  size?: Pick<Observation, "harm" | "dollars" | "wasted" | "maxSeverity">,
): Observation[] {
  if (!setting.remedy) return [];
  const maxSeverity = setting.origin === "default" ? "info" : "warning";
  return [
    {
      at: placeOfSetting(prompt, setting),
      in: [prompt],
      subject: setting.name,
      message,
      remedies: [setting.remedy],
      maxSeverity,
      isInherited: setting.origin === "default",
      ...size,
    },
  ];
}

/** " by default" for a value that the user did not choose. */
export function byDefault({ origin }: Setting<unknown>): string {
  return origin === "default" ? " by default" : "";
}

/** The size that the context can reach, in the model's own tokens: where compaction starts, or else the window. */
export function contextReach({ settings: { compaction, window } }: Prompt): number | undefined {
  const trigger = compaction?.value.isOn ? compaction.value.triggerTokens : undefined;
  return trigger !== undefined && window ? Math.min(trigger, window.value) : (trigger ?? window?.value);
}
