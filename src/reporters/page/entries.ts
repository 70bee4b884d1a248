import { groupBy, unique } from "../../base/collections.ts";
import { capitalize, count, list } from "../../base/words.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { addressOf } from "./address.ts";
import { labelOf, titleOf, tokensOf } from "./data.ts";
import { type Child, element, fold, note, section } from "./dom.ts";
import { link } from "./links.ts";
import { isEntry, isLosing } from "./loss.ts";
import { table } from "./table.ts";

const MOST_NAMES = 40;

const nameOf = (source: SourceDetail): string => source.name ?? labelOf(source);

function fateOf(source: SourceDetail): string {
  if (source.arrivesWhen) return `when ${source.arrivesWhen}`;
  if (!source.listed) return "not listed";
  if (source.descriptionChars === 0) return "name alone";
  return isLosing(source) ? "description cut short" : "name and description";
}

export const losingEntries = ({ sources }: PromptDetail): SourceDetail[] =>
  sources.filter((source) => isEntry(source) && isLosing(source));

/** The skills that lose their descriptions, by name. Agents that lose the same ones share a list. */
export function lostEntriesSection(some: readonly PromptDetail[]): Child {
  const losses = [...groupBy(some, titleOf).values()].flatMap((own) =>
    [...groupBy(unique(own.flatMap(losingEntries)), fateOf)].map(([fate, entries]) => ({
      prompt: own.find((prompt) => losingEntries(prompt).length > 0) ?? own[0],
      fate,
      names: unique(entries.map(nameOf)),
    })),
  );
  const lists = [...groupBy(losses, ({ fate, names }) => JSON.stringify([fate, names])).values()].flatMap((alike) => {
    const [{ prompt, fate, names }] = alike;
    const agents = alike.map((loss) => titleOf(loss.prompt));
    const chips = names.map((name) => element("li", {}, name));
    const toListing = link({ ...addressOf(prompt), section: "listing" }, list(agents, 3));
    return [
      element("h3", {}, toListing, " ", element("small", {}, `${fate}: ${names.length}`)),
      element("ul", "chips", chips),
      fold(chips, MOST_NAMES),
    ];
  });
  const why = note("The model chooses a skill by its description, so it may never use these by itself.");
  return lists.length > 0 && section("skills", "Skills that lose their descriptions", why, lists);
}

/** Each of a prompt's skills, commands and subagents, the largest first. */
export function listingSection({ sources }: PromptDetail): Child {
  const tables = [...groupBy(sources.filter(isEntry), ({ kind }) => kind)].flatMap(([kind, entries]) => [
    element("h3", {}, count(entries.length, kind), " ", element("small", {}, count(tokensOf(entries), "token"))),
    table<SourceDetail>(
      [
        { title: capitalize(kind), cell: (entry) => element("span", { title: labelOf(entry) }, nameOf(entry)) },
        { title: "What arrives", cell: (entry) => element("span", isLosing(entry) ? "loss" : "faint", fateOf(entry)) },
        { title: "Tokens", cell: ({ tokens }) => tokens, className: "number" },
        { title: "When used", cell: ({ tokensWhenUsed }) => tokensWhenUsed, className: "number" },
      ],
      entries.toSorted((a, b) => b.tokens - a.tokens),
    ),
  ]);
  const what = note("A request only names and describes these. The body of one is added when it is used.");
  return tables.length > 0 && section("listing", "Skills, commands and subagents", what, tables);
}
