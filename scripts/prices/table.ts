import { parseModelId } from "../../src/prompt/model-id.ts";
import type { PriceTable } from "../../src/prompt/price.ts";
import { cataloguePrices } from "./catalogue.ts";
import { gapPrices } from "./gaps.ts";

/**
 * Loading the catalogue takes longer than a whole run, so the build extracts a table. A model's name stands for the
 * first of its releases, unless it is a release itself: "mistral-large" is not "mistral-large-latest".
 */
export function extractPrices(): PriceTable {
  const prices = [...cataloguePrices(), ...gapPrices()];
  const table: PriceTable = {};
  for (const part of ["release", "name"] as const)
    for (const [id, price] of prices) table[parseModelId(id)[part]] ??= price;
  return table;
}
