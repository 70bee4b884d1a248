import { sum } from "../../base/collections.ts";
import { widthOf } from "../../base/width.ts";
import { type Budget, budgetOf, type LimitSetting } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { type BundledSkill, LISTING_SHARE_OF_WINDOW } from "./data.ts";
import type { Setup } from "./setup.ts";
import { descriptionCap, type Entry, entrySource } from "./skill-entry.ts";

const VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const FRACTION = "skillListingBudgetFraction";
/** ": " before a description; "- " and the line end around a name. */
const [COLON, BULLET] = [2, 3];
/** That a use fades is recorded; how fast is our guess. */
const USAGE_HALF_LIFE_MS = 7 * 24 * 3600 * 1000;

function limitOf({ config, model }: Setup): { limit: number; raisedBy: LimitSetting } {
  const fixed = config.amount(VARIABLE);
  const key = fixed ? ["env", VARIABLE] : [FRACTION];
  const where = config.placeFor(...key);
  if (fixed) return { limit: fixed, raisedBy: { name: `env.${VARIABLE}`, ...where } };
  const max = model.window * model.charactersPerToken;
  return {
    limit: Math.floor(max * (config.get(FRACTION)?.number ?? LISTING_SHARE_OF_WINDOW)),
    raisedBy: { name: FRACTION, ...where, max, valueFor: (limit) => Math.ceil((1000 * limit) / max) / 1000 },
  };
}

/** Skills that have been used come first. */
function servingOrder({ config }: Setup, entries: readonly Entry[]): Entry[] {
  // A logarithm, so that the order does not depend on today's date.
  const score = ({ skill }: Entry): number => {
    const usage = config.state?.get("skillUsage", skill.name);
    const uses = usage?.get("usageCount")?.number ?? 0;
    return uses > 0 ? 1 + Math.log2(uses) + (usage?.get("lastUsedAt")?.number ?? 0) / USAGE_HALF_LIFE_MS : 0;
  };
  return entries.toSorted((a, b) => score(b) - score(a));
}

/** Every name is sent. A description is sent whole if it still fits, so a later short one may follow a lost one. */
export function fitListing(
  setup: Setup,
  entries: readonly Entry[],
  bundled: readonly BundledSkill[],
): { sources: Source[]; bundledTokens: number; budget: Budget } {
  const { limit, raisedBy } = limitOf(setup);
  const keptOf = ({ name, width }: BundledSkill): number =>
    setup.config.get("skillOverrides", name)?.string === "name-only" ? 0 : Math.min(width, descriptionCap(setup));
  const costOf = (width: number): number => width && width + COLON;
  const nameCost = ({ label }: Entry): number => widthOf(label) + 1;
  const reserved =
    sum(bundled, (skill) => skill.name.length + BULLET + (skill.competes ? 0 : costOf(keptOf(skill)))) - 1;

  let left = limit - reserved - sum(entries, nameCost);
  const grant = (cost: number): boolean => {
    const fits = cost === 0 || cost <= left;
    if (fits) left -= cost;
    return fits;
  };
  const lost = new Map<Entry, number>();
  const claims = servingOrder(setup, entries).map((entry) => {
    const cost = costOf(widthOf(entry.text));
    if (!grant(cost)) lost.set(entry, cost);
    const wanted = nameCost(entry) + cost;
    return { path: entry.skill.file.path, wanted, spent: wanted - (lost.get(entry) ?? 0) };
  });
  const bundledTokens = sum(bundled, (skill) => {
    const kept = !skill.competes || grant(costOf(keptOf(skill))) ? keptOf(skill) : 0;
    if (kept === skill.width) return skill.tokens;
    const bare = countTokens(`- ${skill.name}\n`);
    return bare + Math.round(((skill.tokens - bare) * kept) / skill.width);
  });
  const budget = budgetOf({
    name: "the skill listing",
    covers: "listing",
    unit: "character",
    limit,
    claims: [{ wanted: reserved, spent: reserved }, ...claims],
    raisedBy,
  });
  const sources = entries.map((entry) => {
    const amount = lost.get(entry);
    return entrySource(entry, { cut: amount ? { budget, amount } : undefined });
  });
  return { sources, bundledTokens, budget };
}
