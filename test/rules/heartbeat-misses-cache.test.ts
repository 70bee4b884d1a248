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
  "both inherited": { files: openclawHome(), finds: ["openclaw.json:3 info"] },
});
