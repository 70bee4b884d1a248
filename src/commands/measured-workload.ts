import { unique } from "../base/collections.ts";
import { count } from "../base/words.ts";
import type { Session } from "../engine/session.ts";
import type { Skipped } from "../logs/log.ts";
import type { MeasuredWorkload } from "../logs/workload.ts";
import type { Prompt } from "../prompt/prompt.ts";

export interface Measured {
  workloads: readonly MeasuredWorkload[];
  skipped: readonly Skipped[];
}

/** What the logs show of a prompt's agent and profile. A log names the profile even where the config has only one. */
function measuredFor(all: readonly MeasuredWorkload[], { agent, profile }: Prompt): MeasuredWorkload | undefined {
  const own = all.filter((each) => each.agent === agent.id);
  return own.find((each) => each.profile === profile) ?? (!profile && own.length === 1 ? own[0] : undefined);
}

/** The logs are one person's, so the number of people still comes from the config. */
export function withMeasured(session: Session, all: readonly MeasuredWorkload[]): Session {
  return session.but({
    measuredWorkload(prompt) {
      const measured = measuredFor(all, prompt);
      return measured && { ...session.workload, ...measured.workload };
    },
  });
}

/** What a prompt's workload rests on. Null where the logs show nothing of it. */
export function describeMeasured({ workloads, skipped }: Measured, prompt: Prompt): string | null {
  const measured = measuredFor(workloads, prompt);
  if (!measured) return null;
  const { requests, since, until, scope } = measured;
  const period = since === until ? `on ${since}` : `from ${since} to ${until}`;
  const damaged = unique(skipped.filter(({ agent }) => agent === prompt.agent.id).map(({ path }) => path)).length;
  const caveat = damaged ? ` (${count(damaged, "log")} could not be read in full)` : "";
  return `${count(requests, "logged request")}${scope === "all" ? " in other projects" : ""} ${period}${caveat}`;
}
