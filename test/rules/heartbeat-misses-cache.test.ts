import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const long = { models: { "anthropic/claude-sonnet-4-6": { params: { cacheRetention: "long" } } } };

ruleTable("heartbeat-misses-cache", {
  "no heartbeat": { files: openclawHome({ heartbeat: { every: "0m" } }) },
  "beats within a long cache": { files: openclawHome({ heartbeat: { every: "55m" }, ...long }) },
  "light and isolated beats": {
    files: openclawHome({ heartbeat: { every: "30m", lightContext: true, isolatedSession: true } }),
  },
  "beats past the default cache": {
    files: openclawHome({ heartbeat: { every: "30m" } }),
    finds: ["openclaw.json:7 warning"],
    says: ["every 30 minutes", "lasts 5 minutes", "48 beats"],
  },
  "beats exactly at the lifetime": {
    files: openclawHome({ heartbeat: { every: "1h" }, ...long }),
    finds: ["openclaw.json:7 warning"],
  },
  "both inherited": { files: openclawHome(), finds: ["openclaw.json:3 info"], says: ["a month once an owner is set"] },
  "both inherited, with an owner": {
    files: openclawHome({}, {}, { commands: { ownerAllowFrom: ["telegram:1"] } }),
    finds: ["openclaw.json:3 warning"],
    says: ["at least $66.98 a month\n"],
  },
  "both inherited, on a dear model": {
    files: openclawHome({ model: "anthropic/claude-opus-4-6" }),
    finds: ["openclaw.json:3 warning"],
    says: ["at least $1", "a month once an owner is set"],
  },
  "no config": {
    files: { "SOUL.md": "Be kind." },
    model: "anthropic/claude-opus-4-6",
    finds: ["SOUL.md:1 info"],
    says: ["at least $1", '"55m" in openclaw.json.'],
  },
  "the scheduler is off": { files: openclawHome({ heartbeat: { every: "30m" } }, {}, { cron: { enabled: false } }) },
  "beats exactly at a minimum lifetime": {
    files: openclawHome({
      model: "openai/gpt-6-astra",
      heartbeat: { every: "30m" },
      params: { cacheRetention: "long" },
    }),
  },
  "beats past a minimum lifetime": {
    files: openclawHome({ model: "openai/gpt-6-astra", heartbeat: { every: "2h" } }),
    finds: ["openclaw.json:7 info"],
    says: ["may miss", "at least 30 minutes", " to $"],
  },
});
