import { count } from "../base/words.ts";
import type { Session } from "../engine/session.ts";
import type { MeasuredWorkload } from "../logs/workload.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** What the logs show of a prompt's agent and profile. A log names the profile even where the config has only one. */
export function measuredFor(all: readonly MeasuredWorkload[], { agent, profile }: Prompt): MeasuredWorkload | undefined {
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

export function describeMeasured({ requests, since, until, scope }: MeasuredWorkload): string {
  const where = scope === "all" ? " in other projects" : "";
  return `${count(requests, "logged request")}${where}, ${since === until ? `on ${since}` : `from ${since} to ${until}`}`;
}
