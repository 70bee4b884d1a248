import { defineRule } from "../../src/findings/rule.ts";
import { arrivesIn } from "../../src/prompt/arrival.ts";
import { missedFiles, reportMissed } from "../shared/passed-over.ts";

export default defineRule({
  id: "shadowed-file",
  group: "loading",
  severity: "warning",
  summary: "The agent reads another file or skill in place of this one, and never gets its text",
  options: {},
  traits: { checksPlugins: true, losesText: true },
  *check(context) {
    for (const [missed, prompts] of missedFiles(context, "shadowed")) {
      const file = context.files.read(missed.path);
      if (arrivesIn(file, prompts[0].sources)) continue;
      const report = reportMissed(context, missed, prompts, (agents) => [
        `This file never reaches ${agents}, because ${missed.because}`,
      ]);
      const headline = (agents: string): string => `In ${agents} it is read in place of others`;
      yield { ...report, cause: missed.by === undefined ? undefined : { path: missed.by, key: "shadows", headline } };
    }
  },
});
