import { count, number, percent } from "../../base/words.ts";
import type { BudgetDetail, PromptDetail } from "../../findings/result.ts";
import { isWorthShowing, segmentsOf } from "../budget-segments.ts";
import { describeCache } from "../cost-words.ts";
import { element, section, segment } from "./dom.ts";
import { labelOf, toneOf } from "./view.ts";

/** The request in the order sent, with a mark where the cached prefix ends. */
export function cacheSection(prompt: PromptDetail): HTMLElement | undefined {
  const { cache, sources } = prompt;
  if (!cache) return undefined;
  const pieces = sources.map((source) =>
    source.load === "start" && source.tokens > 0
      ? segment(toneOf(source), source.tokens, `${labelOf(source)}: ${count(source.tokens, "token")}`)
      : undefined,
  );
  pieces.splice(cache.stableSources, 0, element("span", { className: "mark", title: "The stable prefix ends here" }));
  return section(
    "Cached prefix",
    element("div", { className: "bar", role: "img", ariaLabel: "The request in the order sent" }, ...pieces),
    element("p", {}, `The request in the order sent; ▼ marks the end of the stable prefix: ${describeCache(prompt)}.`),
  );
}

function budgetFigure(budget: BudgetDetail): HTMLElement {
  const { name, path, wanted, limit, unit, setting } = budget;
  const segments = segmentsOf(budget);
  const spent = segments.reduce((total, each) => total + each.spent, 0);
  const use = wanted > limit ? `${number(wanted - limit)} over` : percent(wanted, limit);
  const bar = element(
    "div",
    { className: "bar", role: "img", ariaLabel: use },
    ...segments.map(
      ({ label, spent }) => spent > 0 && segment(label === "built in" ? "builtin" : "file", spent, label),
    ),
    spent < limit && segment("free", limit - spent, "Free"),
    element("span", { className: "mark", title: "The limit" }),
    wanted > limit && segment("over", wanted - limit, "Does not fit"),
  );
  const claims = segments.map(({ label, wanted, spent }) =>
    element(
      "li",
      {},
      `${label}: ${number(wanted)}`,
      spent < wanted && element("b", { className: "loss" }, ` ✕ ${spent ? number(wanted - spent) : "all"} lost`),
    ),
  );
  const caption = `: ${number(wanted)} of ${count(limit, unit)}, ${use}${setting && wanted > limit ? `. ${setting} moves the limit` : ""}`;
  return element(
    "figure",
    {},
    element("figcaption", {}, element("b", {}, path ?? name), caption),
    bar,
    !path && element("ol", {}, ...claims),
  );
}

export function budgetSection({ budgets }: PromptDetail): HTMLElement | undefined {
  const shown = budgets.filter(isWorthShowing);
  return shown.length ? section("Budgets", ...shown.map(budgetFigure)) : undefined;
}
