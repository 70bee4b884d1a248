import { defineRule } from "../../src/findings/rule.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import { allSources } from "../shared/prompts.ts";
import { toldCommandsOf } from "./told-commands.ts";

export default defineRule({
  id: "unbounded-command",
  group: "settings",
  severity: "info",
  summary: "Instructions tell the agent to run a command with no bound on its output",
  options: {},
  traits: { costsMoney: true },
  *check(context) {
    for (const [{ kind, file, sentLines }, prompts] of allSources(context.prompts)) {
      if (kind !== "instructions" || !file) continue;
      for (const { at, command } of toldCommandsOf(file).filter((told) => hasLine(sentLines, told.at.line))) {
        yield {
          at,
          in: prompts,
          subject: command.name,
          message: (agents) => [
            `This tells ${agents} to run \`${command.name}\`, which prints ${command.prints}`,
            "What it prints is sent again with each later request.",
          ],
          remedies: [{ text: `Add a bound, such as \`${command.bound}\`.` }],
        };
      }
    }
  },
});
