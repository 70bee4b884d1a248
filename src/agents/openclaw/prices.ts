import { number } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import { listPrice, type Price, type Tier } from "../../prompt/price.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Setting } from "../../prompt/settings.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { settingOf } from "../shared/settings.ts";
import { NEWEST, OPENCLAW } from "./data.ts";
import { GPT_FROM_5_5, type Model } from "./models.ts";
import type { Profile } from "./profiles.ts";

const RATES = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** Total input from `start` up to, and not including, `end`. */
interface Range {
  node: ConfigNode;
  start: number;
  end: number;
}

function rangeOf(node: ConfigNode): Range | undefined {
  const [start, end = Infinity] = node.get("range")?.items.map((bound) => bound.number) ?? [];
  if (start === undefined || RATES.some((rate) => node.get(rate)?.number === undefined)) return undefined;
  return { node, start, end: end > start ? end : Infinity };
}

function rangesOf(cost: ConfigNode): Range[] {
  return (cost.get("tieredPricing")?.items ?? [])
    .flatMap((tier) => rangeOf(tier) ?? [])
    .sort((a, b) => a.start - b.start);
}

/** A rate that is not written keeps its list price. Anthropic bills an hour's cache entry at twice the input rate. */
function tierOf(rates: ConfigNode, above: number, { provider }: Model, listed?: Tier): Tier {
  const [input = 0, output = 0, cacheRead = 0, cacheWrite = 0] = RATES.map(
    (rate) => rates.get(rate)?.number ?? listed?.[rate],
  );
  const longCacheWrite = provider === "anthropic" ? Math.max(cacheWrite, 2 * input) : cacheWrite;
  return { above, input, output, cacheRead, cacheWrite, longCacheWrite };
}

/** Where ranges overlap the lower one wins, and it also fills a gap above itself. */
function tiersOf(cost: ConfigNode, model: Model): Tier[] {
  let reached = 0;
  return rangesOf(cost).flatMap(({ node, start, end }, index) => {
    const from = Math.max(start, reached);
    reached = Math.max(reached, end);
    return from < end ? tierOf(node, index === 0 ? 0 : from - 1, model) : [];
  });
}

function costOf({ declared }: Model): ConfigNode | undefined {
  const cost = declared?.get("cost");
  return cost?.entries.length ? cost : undefined;
}

export function ownPrice(model: Model): Setting<Price> | undefined {
  const cost = costOf(model);
  if (!cost) return undefined;
  const [first = tierOf(cost, 0, model, listPrice(model.id)?.tiers[0]), ...rest] = tiersOf(cost, model);
  return settingOf(keyName(cost.key), { model: model.setting.value, tiers: [first, ...rest] }, cost);
}

function problemAt(node: ConfigNode, headline: string, detail: string, remedy: Remedy): Problem {
  const message: Message = (agents) => [`${headline} in ${agents}`, detail];
  return { kind: "pricing-override", agent: OPENCLAW, at: node.place, subject: keyName(node.key), message, remedy };
}

function malformedTiers(cost: ConfigNode): Problem[] {
  const incomplete = (cost.get("tieredPricing")?.items ?? [])
    .filter((tier) => !rangeOf(tier))
    .map((tier) =>
      problemAt(tier, "This price tier is incomplete", "Each tier must have its range and all four rates.", {
        text: "Give it range: [start, end] or [start], and numbers for input, output, cacheRead and cacheWrite.",
      }),
    );
  if (incomplete.length) return incomplete;
  return rangesOf(cost).flatMap(({ node, start, end }, index, ranges) => {
    const next = ranges[index + 1]?.start;
    // Ranges written as if they held their end, [0, 1000] and then [1001], are priced as meant.
    if (next === undefined || end === next || end + 1 === next) return [];
    const range = node.nearest("range");
    const headline = end > next ? "This price tier overlaps the next" : "This price tier stops short of the next";
    const span =
      end === Infinity
        ? `over ${number(next - 1)}`
        : `${number(Math.min(end, next))} to ${number(Math.max(end, next) - 1)}`;
    const remedy =
      next > start
        ? { text: `Set its range to [${start}, ${next}].`, edits: [setKeyAt(range, [start, next])] }
        : { text: "Remove one of the two, which start at the same size." };
    return problemAt(range, headline, `Requests of ${span} input tokens are priced at this tier's rates.`, remedy);
  });
}

/** Of the bundled catalog, only OpenAI's models have tiers. All-zero costs say that the model is free to this user. */
function droppedTiers({ config }: Profile, model: Model, cost: ConfigNode): Problem[] {
  const isTiered = config.release.recorded === NEWEST && model.provider === "openai" && GPT_FROM_5_5.test(model.id);
  const upper = isTiered ? listPrice(model.id)?.tiers[1] : undefined;
  if (!upper || cost.get("tieredPricing") || !RATES.some((rate) => cost.get(rate)?.number)) return [];
  const isReached = model.window.value > upper.above;
  const problem = problemAt(
    cost,
    `Flat prices drop the price tiers of ${model.setting.value}`,
    `A request of over ${number(upper.above)} input tokens costs more, and would be reported at the flat rates.${isReached ? "" : " The context window now keeps requests below that."}`,
    { text: "Remove cost to use the catalog's prices, or add tieredPricing to it." },
  );
  return [{ ...problem, maxSeverity: isReached ? "warning" : "info" }];
}

export function priceProblems(profile: Profile, model: Model): Problem[] {
  const cost = costOf(model);
  return cost ? [...malformedTiers(cost), ...droppedTiers(profile, model, cost)] : [];
}
