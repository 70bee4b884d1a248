import { job, openclawJobs } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const exported = (fields) => ({ ...openclawJobs([]), "cron/jobs.json": { total: 1, jobs: [job(fields)] } });

ruleTable("scheduled-job-cost", {
  "every minute on Opus": {
    files: openclawJobs([job()]),
    finds: ["cron/jobs.json:7 warning"],
    says: ['The job "Inbox" costs at least $', "43,200 times", "set its schedule to"],
  },
  "a cache that may outlast the gap": {
    files: openclawJobs([job({ schedule: { kind: "every", everyMs: 1_800_000 } }, { model: "openai/gpt-6-astra" })]),
    finds: ["cron/jobs.json:7 warning"],
    says: [" to $", "gpt-6-astra"],
  },
  "an export gets a command": {
    files: exported(),
    finds: ["cron/jobs.json:7 warning"],
    says: ["with `openclaw cron edit inbox --every "],
  },
  "an id that is no plain word stays out of the command": {
    files: exported({ id: "a; b" }),
    finds: ["cron/jobs.json:7 warning"],
    says: ["edit JOB_ID --every"],
  },
  "once a day": { files: openclawJobs([job({ schedule: { kind: "cron", expr: "0 9 * * *" } })]) },
  "a model with no price": { files: openclawJobs([job({}, { model: "acme/tiny" })]) },
  "a higher allowance": {
    files: openclawJobs([job()]),
    config: { rules: { "scheduled-job-cost": ["warning", { dollars: 5000 }] } },
  },
});
