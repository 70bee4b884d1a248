import { openclawModel, rates } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const astra = (cost: object, more = {}) => openclawModel("openai/gpt-6-astra", { cost, ...more });
const tiers = (...ranges: number[][]) =>
  astra({ tieredPricing: ranges.map((range, index) => ({ range, ...rates(10 * (index + 1)) })) });

ruleTable("pricing-override", {
  "flat prices on a tiered model": {
    files: astra(rates(10), { contextTokens: 900_000 }),
    finds: ["openclaw.json:17 warning"],
    says: ["272,000"],
  },
  "a window that stays below the tier": { files: astra(rates(10)), finds: ["openclaw.json:17 info"] },
  "flat prices on a flat model": { files: openclawModel("anthropic/claude-sonnet-4-6", { cost: rates(3) }) },
  "all zero": { files: astra(rates(0)) },
  "an empty cost": { files: astra({}) },
  "tiers that meet": { files: tiers([0, 1000], [1000]) },
  "tiers written as if they held their end": { files: tiers([0, 1000], [1001]) },
  "an open tier hides the next": {
    files: tiers([0], [1000]),
    finds: ["openclaw.json:20 warning"],
    says: ["overlaps", "[0, 1000]"],
  },
  "a gap": { files: tiers([0, 500], [1000]), finds: ["openclaw.json:20 warning"], says: ["500 to 999"] },
  "a tier without rates": {
    files: astra({ tieredPricing: [{ range: [0], input: 1 }] }),
    finds: ["openclaw.json:19 warning"],
    says: ["incomplete"],
  },
});
