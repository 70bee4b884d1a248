// `npm run fuzz -- SEED [EFFORT]`. The same seed gives the same inputs, and a failure prints the smallest one found.
import fc from "fast-check";
import { PROPERTIES } from "./fuzz/properties.ts";

const [seed = Date.now() % 2 ** 31, effort = 40_000] = process.argv.slice(2).map(Number);
if (!Number.isInteger(seed) || !(effort > 0)) {
  console.error("Usage: npm run fuzz -- SEED [EFFORT], both whole numbers.");
  process.exit(2);
}

console.log(`Seed ${seed}`);
for (const [name, { cost, property }] of Object.entries(PROPERTIES)) {
  const details = fc.check(property, { seed, numRuns: Math.ceil(effort / cost) });
  console.log(`${details.failed ? "FAILED" : "ok"}  ${name} (${details.numRuns} tries)`);
  if (!details.failed) continue;
  console.log(JSON.stringify(details.counterexample), details.errorInstance);
  process.exitCode = 1;
}
