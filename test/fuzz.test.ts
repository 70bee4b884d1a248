import fc from "fast-check";
import { test } from "vitest";
import { PROPERTIES } from "../scripts/fuzz/properties.ts";

// `npm run fuzz -- SEED` runs longer, and from any seed.
test.each(Object.entries(PROPERTIES))("%s", { timeout: 60_000 }, (_, { cost, property }) => {
  fc.assert(property, { seed: 1, numRuns: 1000 / cost });
});
