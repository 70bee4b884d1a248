import { count } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { tokensUnder } from "../shared/costs.ts";
import { counted } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";
import { instructedCommandsOf } from "./instructed-commands.ts";

/** Undefined for an agent whose cap on output we do not know. With the cap off, the window is the only bound. */
function mostOutput(prompt: Prompt): number | undefined {
  const [cap] = prompt.settings.outputCaps ?? [];
  return cap && (tokensUnder(prompt, cap.value) ?? prompt.settings.window?.value);
}

export default defineRule({
  id: "unbounded-command",
  group: "settings",
  severity: "info",
  summary: "Instructions tell the agent to run a command with no limit on its output",
  options: {},
  traits: { costsMoney: true },
  measure: counted("of output at most"),
  *check(context) {
    for (const [{ kind, file, sentLines }, prompts] of allSources(context.prompts)) {
      if (kind !== "instructions" || !file) continue;
      for (const { at, command } of instructedCommandsOf(file).filter((told) => hasLine(sentLines, told.at.line))) {
        for (const prompt of prompts) {
          const tokens = mostOutput(prompt);
          if (!tokens) continue;
          yield {
            at,
            in: [prompt],
            subject: command.name,
            harm: { value: tokens, unit: "token" },
            message: (agents) => [
              `This tells ${agents} to run \`${command.name}\`, which prints ${command.prints} and can add about ${count(tokens, "token")} to each later request`,
            ],
            remedies: [{ text: `Add a bound, such as \`${command.bound}\`.` }],
          };
        }
      }
    }
  },
});
