import { count, dollars, priceBasis, quote } from "../../src/base/words.ts";
import { defineRule } from "../../src/findings/rule.ts";
import type { Prompt } from "../../src/prompt/prompt.ts";
import { intervalSchedule, runsPerMonth } from "../../src/prompt/schedule.ts";
import type { Job } from "../../src/prompt/settings.ts";
import { jobRuns } from "../../src/prompt/unattended.ts";
import { MONTHLY_DOLLARS, monthWords, SLOWER_SECONDS } from "../shared/heartbeats.ts";
import { placeOfSetting } from "../shared/prompts.ts";
import { SETTING_TRAITS } from "../shared/settings.ts";

const INTERVALS = [...[2, 4, 10, 15, 30].map((minutes) => 60 * minutes), ...SLOWER_SECONDS];

/** The shortest interval that the money buys, or 0 for none. */
function affordableInterval(prompt: Prompt, job: Job, mostDollars: number): number {
  const isAffordable = (seconds: number): boolean => {
    const schedule = intervalSchedule(seconds);
    const cost = jobRuns(prompt, { ...job, schedule }).dollars?.least ?? 0;
    return runsPerMonth(schedule) < runsPerMonth(job.schedule) && cost <= mostDollars;
  };
  return INTERVALS.find(isAffordable) ?? 0;
}

export default defineRule({
  id: "scheduled-job-cost",
  group: "settings",
  severity: "warning",
  summary: "A scheduled job has a high monthly cost",
  options: { dollars: MONTHLY_DOLLARS },
  traits: SETTING_TRAITS,
  measure: { describe: ({ value }) => `${dollars(value)} a month`, followsPrompt: true },
  *check({ prompts }, options) {
    for (const prompt of prompts) {
      for (const job of prompt.settings.jobs ?? []) {
        const { dollars: month, price, runsPerMonth: runs, tokens } = jobRuns(prompt, job);
        if (!month || !price || month.least <= options.dollars) continue;
        yield {
          at: placeOfSetting(prompt, job),
          in: [prompt],
          subject: job.id,
          harm: { value: month.least, unit: "dollar" },
          dollars: month.least,
          message: (agents) => [
            `The job ${quote(job.name)} costs ${monthWords(month)} in ${agents}`,
            `It runs ${count(Math.round(runs), "time")} a month, and the first request of each run sends ` +
              `${count(tokens, "token")}${job.isIsolated ? "" : " and the conversation"} ` +
              `(${priceBasis(price.model, price.date)}).`,
          ],
          remedies: [
            job.slowDown(affordableInterval(prompt, job, options.dollars)),
            { text: "Give it a cheaper model, or make it a command or a script, which calls no model." },
          ],
        };
      }
    }
  },
});
