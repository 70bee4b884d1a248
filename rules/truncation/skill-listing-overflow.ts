import { groupBy, sum } from "../../src/base/collections.ts";
import { count, list, number } from "../../src/base/words.ts";
import { isWithin } from "../../src/files/paths.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { type Budget, limitPhrase } from "../../src/prompt/budget.ts";
import type { Prompt, Source } from "../../src/prompt/prompt.ts";
import { shrinkOrRaise } from "../shared/budgets.ts";
import { counted } from "../shared/measures.ts";
import { hasPath, promptsByItem, whenStarted } from "../shared/prompts.ts";

const MOST_NAMES = 5;

type Damage = "dropped" | "bare" | "shortened";

function damageTo({ listing }: Source): Damage {
  if (!listing?.listed) return "dropped";
  return listing.descriptionChars === 0 ? "bare" : "shortened";
}

function describeDamage(damage: Damage, sources: readonly Source[]): string {
  const names = list(
    sources.map(({ name }) => name ?? ""),
    MOST_NAMES,
  );
  if (damage === "dropped") return `Not listed at all: ${names}.`;
  if (damage === "bare") return `Listed by name alone: ${names}.`;
  const longest = Math.max(...sources.map(({ listing }) => listing?.descriptionChars ?? 0));
  return `Description cut to ${count(longest, "character")} or fewer: ${names}.`;
}

/** The plugins that want most of a listing. */
function describeSpenders({ sources, installed }: Prompt, { claims, unit }: Budget): string {
  if (installed) return "";
  const owners = new Map(sources.map(({ path, plugin }) => [path, plugin?.name]));
  const spenders = [...groupBy(claims, ({ path }) => (path && owners.get(path)) ?? "")]
    .filter(([name]) => name !== "")
    .map(([name, own]) => ({ name, wanted: sum(own, ({ wanted }) => wanted) }))
    .sort((a, b) => b.wanted - a.wanted);
  const each = spenders.map(({ name, wanted }) => `${name} (${count(wanted, unit)})`);
  return each.length
    ? `${each.length > 1 ? "These plugins take" : "This plugin takes"} part of it: ${list(each, 3)}.`
    : "";
}

export default defineRule({
  id: "skill-listing-overflow",
  group: "truncation",
  severity: "error",
  summary: "The list of skills is over the agent's limit, so skills or descriptions are dropped or shortened",
  options: {},
  traits: { checksPlugins: true, losesText: true },
  measure: counted("over the limit"),
  *check(context) {
    const listings = promptsByItem(context.prompts, ({ budgets }) =>
      budgets.filter(({ covers }) => covers === "listing"),
    );
    for (const [budget, prompts] of listings) {
      const victims = prompts[0].sources.filter(hasPath).filter(({ loss }) => loss?.budget === budget);
      const damages = groupBy(victims, damageTo);
      const worstFirst = (["dropped", "bare", "shortened"] as const).map(
        (damage) => [damage, damages.get(damage) ?? []] as const,
      );
      const ordered = worstFirst.flatMap(([, sources]) => sources);
      const first = ordered.find(({ path }) => isWithin(path, context.root)) ?? ordered[0];
      // People pick the skills that they want from a pack.
      if (!first || prompts[0].installed?.kind === "skill-pack") continue;
      const over = count(budget.wanted - budget.limit, budget.unit);
      const own = sum(budget.claims, ({ path, wanted }) => (path === undefined ? wanted : 0));
      const skills = count(victims.length, "skill");
      const dropped = damages.get("dropped")?.length;
      yield {
        at: { path: first.path, line: first.listing?.line ?? 1, column: 1 },
        in: prompts,
        isAboutPrompt: true,
        loss: { lines: [], budget: "listing" },
        harm: { value: budget.wanted - budget.limit, unit: budget.unit },
        message: (agents) => [
          dropped
            ? `The listing is too long to show ${count(dropped, "skill")} to ${agents}`
            : `The listing is too long to describe ${skills} in full to ${agents}`,
          `It is ${over} over ${limitPhrase(budget)}${whenStarted(context, prompts[0])}${own ? `, of which built-in entries want ${number(own)}` : ""}.`,
          describeSpenders(prompts[0], budget),
          ...worstFirst.flatMap(([damage, sources]) => (sources.length ? describeDamage(damage, sources) : [])),
          budget.unconfirmed ?? "",
        ],
        maxSeverity: budget.unconfirmed ? "warning" : undefined,
        remedies: shrinkOrRaise(
          context,
          budget,
          budget.unit === "skill" ? `Remove ${over}` : `Save ${over} with fewer skills or shorter entries`,
        ),
      };
    }
  },
});
