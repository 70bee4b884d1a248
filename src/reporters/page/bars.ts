import { sum } from "../../base/collections.ts";
import { capitalize, count, number, percent } from "../../base/words.ts";
import type { BudgetDetail, PromptDetail } from "../../findings/result.ts";
import { isWorthShowing, type Segment, segmentsOf } from "../budget-segments.ts";
import { labelOf } from "./data.ts";
import { type Child, element, legend, note, pathText, section, segment } from "./dom.ts";
import { table } from "./table.ts";
import { TONES, toneOf } from "./tones.ts";

/** The request in the order sent, with a mark where the cached prefix ends. */
export function cacheSection({ cache, sources }: PromptDetail): Child {
  if (!cache) return undefined;
  const pieces = sources.map(
    (source) =>
      source.load === "start" &&
      source.tokens > 0 &&
      segment(toneOf(source), source.tokens, `${labelOf(source)}: ${count(source.tokens, "token")}`),
  );
  pieces.splice(cache.stableSources, 0, element("span", "mark"));
  const bar = element("div", { className: "bar", role: "img", ariaLabel: "The request in the order sent" }, pieces);
  return section(
    "cache",
    "Cached prefix",
    note("The request in the order sent. Any two conversations share all that is before ▼, so it can be cached."),
    bar,
    legend(TONES, bar),
  );
}

function claimsOf(segments: readonly Segment[], unit: string): HTMLElement {
  const lostOf = ({ wanted, spent }: Segment): Child => spent < wanted && (spent ? number(wanted - spent) : "all");
  return table<Segment>(
    [
      { title: "Part", cell: ({ label }) => pathText(label) },
      segments.some(lostOf) && { title: "Lost", cell: lostOf, className: "number loss" },
      { title: capitalize(`${unit}s`), cell: ({ wanted }) => wanted, className: "number" },
    ],
    segments,
  );
}

function budgetFigure(budget: BudgetDetail): HTMLElement {
  const { name, path, wanted, limit, unit, setting } = budget;
  const segments = segmentsOf(budget);
  const spent = sum(segments, (each) => each.spent);
  const isOver = wanted > limit;
  const use = isOver ? `${number(wanted - limit)} over` : percent(wanted, limit);
  const bar = element(
    "div",
    { className: "bar", role: "img", ariaLabel: use },
    segments.map(({ label, spent, isBuiltin }) => spent > 0 && segment(isBuiltin ? "builtin" : "file", spent, label)),
    spent < limit && segment("free", limit - spent, "Free"),
    element("span", "mark"),
    isOver && segment("over", wanted - limit, "Does not fit"),
  );
  const caption = element(
    "figcaption",
    {},
    element("b", {}, path ?? capitalize(name)),
    `: ${number(wanted)} of ${count(limit, unit)}, `,
    element("span", isOver ? "loss" : "", use),
    isOver && setting && `. The setting ${setting} moves the limit.`,
  );
  return element("figure", {}, caption, bar, !path && claimsOf(segments, unit));
}

export function budgetSection({ budgets }: PromptDetail): Child {
  const figures = budgets.filter(isWorthShowing).map(budgetFigure);
  const key = legend(
    { builtin: TONES.builtin, file: "Yours", free: "Free up to the limit, ▼", over: "Does not fit" },
    ...figures,
  );
  return figures.length > 0 && section("budgets", "Budgets", key, figures);
}
