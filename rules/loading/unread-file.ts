import { cached } from "../../src/base/collections.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { arrivesIn } from "../../src/prompt/arrival.ts";
import type { Source } from "../../src/prompt/prompt.ts";
import { missedFiles, reportMissed } from "../shared/passed-over.ts";
import { promptsByItem } from "../shared/prompts.ts";

export default defineRule({
  id: "unread-file",
  group: "loading",
  severity: "warning",
  summary: "A file looks meant for an agent, but the agent does not read it",
  options: {},
  traits: { checksPlugins: true, losesText: true, holdsFor: ["undecodable"] },
  *check(context) {
    const byReaders = new Map<string, Source[]>();
    // That a plugin's contributors get a file does nothing for its users.
    const sentBy = (id: string | undefined, isPlugin: boolean): Source[] =>
      cached(byReaders, `${id} ${isPlugin}`, () => {
        const readers = context.prompts.filter(
          ({ agent, installed }) => (id ?? agent.id) === agent.id && (installed || !isPlugin),
        );
        return [...promptsByItem(readers, ({ sources }) => sources).keys()];
      });
    for (const [missed, prompts] of missedFiles(context, "wrong-place")) {
      const excuses = sentBy(
        missed.isMeantForThisAgent ? prompts[0].agent.id : undefined,
        prompts.every(({ installed }) => installed),
      );
      if (excuses.some(({ path }) => path === missed.path) || arrivesIn(context.files.read(missed.path), excuses))
        continue;
      yield reportMissed(context, missed, prompts, (agents) => [
        `This file never reaches ${agents}, because ${missed.because}`,
      ]);
    }
  },
});
