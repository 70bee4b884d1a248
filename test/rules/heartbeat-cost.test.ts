import { openclawHome, openclawModel, rates } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const small = { lightContext: true, isolatedSession: true };
const long = { params: { cacheRetention: "long" } };

ruleTable("heartbeat-cost", {
  "small beats, too often": {
    files: openclawHome({ heartbeat: { every: "15m", ...small } }),
    finds: ["openclaw.json:7 warning"],
    says: ["a month", "96 beats", "uncached", "claude-sonnet-4-6 at prices of 20"],
  },
  "warm beats, too often": {
    files: openclawHome({ heartbeat: { every: "2m" } }),
    finds: ["openclaw.json:7 warning"],
    says: ["720 beats", "from the cache"],
  },
  "the default interval": { files: openclawHome({ model: "openai/gpt-6-astra" }), finds: ["openclaw.json:3 info"] },
  "a cheaper model of its own sets the price": {
    files: openclawHome({ heartbeat: { every: "30m", model: "anthropic/claude-haiku-4-5" } }),
    finds: ["openclaw.json:7 warning"],
    says: ["claude-haiku-4-5"],
  },
  "the user's own price": {
    files: openclawModel("acme/big", { cost: rates(50) }, { heartbeat: { every: "30m" } }),
    finds: ["openclaw.json:7 warning"],
    says: ["acme/big at your own prices"],
  },
  "a free model under a priced name": {
    files: openclawModel("ollama/gpt-6-astra", { cost: rates(0) }, { heartbeat: { every: "1m" } }),
  },
  "a model of its own with no price": { files: openclawHome({ heartbeat: { every: "1m", model: "acme/tiny" } }) },
  "beats that miss the cache are the other rule's": { files: openclawHome({ heartbeat: { every: "30m" } }) },
  "keeping a dear model's cache warm": {
    files: openclawModel("anthropic/claude-opus-4-6", { cost: rates(50) }, { heartbeat: { every: "55m" }, ...long }),
  },
  "few active hours": {
    files: openclawHome({ heartbeat: { every: "30m", ...small, activeHours: { start: "09:00", end: "11:00" } } }),
  },
  "a higher allowance": {
    files: openclawHome({ heartbeat: { every: "15m", ...small } }),
    config: { rules: { "heartbeat-cost": ["warning", { dollars: 500 }] } },
  },
});
