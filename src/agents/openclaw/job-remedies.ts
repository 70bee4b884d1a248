import { duration } from "../../base/words.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { targetOf } from "./config.ts";
import type { Release } from "./data.ts";
import type { JobEntry } from "./job-entry.ts";
import type { JobStore } from "./job-store.ts";

/** An id that a shell would take apart is left for the user to fill in. */
function commandFor({ id }: JobEntry, seconds: number): string {
  const word = /^\w[\w.:-]*$/.test(id) ? id : "JOB_ID";
  if (seconds === 0) return `openclaw cron disable ${word}`;
  return `openclaw cron edit ${word} --every ${seconds % 3600 ? `${seconds / 60}m` : `${seconds / 3600}h`}`;
}

/** Makes a job run this far apart; 0 turns it off. Only OpenClaw's own command can change its database. */
export function slowing(job: JobEntry, { origin }: JobStore, release: Release, seconds: number): Remedy {
  const aim = seconds ? `Run it every ${duration(seconds)}` : "Turn it off";
  const command = commandFor(job, seconds);
  if (origin !== "file") return { text: `${aim} with \`${command}\`.` };
  const [key, value] = seconds ? ["schedule", { kind: "every", everyMs: 1000 * seconds }] : ["enabled", false];
  return {
    text: `${aim}: set its ${key} to ${JSON.stringify(value)}.`,
    edits: [{ ...targetOf(job.node, key), value }],
    caveat: release.keepsJobsInDatabase ? `If OpenClaw has imported this file already, run \`${command}\`.` : undefined,
  };
}
