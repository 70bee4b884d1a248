import { groupBy, unique } from "../../base/collections.ts";
import { count, list } from "../../base/words.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { agentOf, folderOf, prompts } from "./data.ts";
import { type Child, element, fold, section } from "./dom.ts";
import { fileLink } from "./links.ts";
import { isEntry, isLosing } from "./loss.ts";

const MOST_REASONS = 8;
const MOST_FILES = 5;

interface Unsent {
  path: string;
  because: string;
  prompt: PromptDetail;
}

function unsentIn(prompt: PromptDetail): Unsent[] {
  const skipped = prompt.sources.flatMap((source) => {
    const { path, status } = source;
    if (!path || status !== "skipped" || !isLosing(source) || isEntry(source)) return [];
    const budget = prompt.budgets.find(({ claims }) => claims.some((claim) => claim.path === path && !claim.spent));
    return { path, because: `${budget ? `the limit on ${budget.name}` : "a limit"} leaves no room for it` };
  });
  return [...skipped, ...prompt.passedOver].map(({ path, because }) => ({ path, because, prompt }));
}

/** "Codex 0.177.3", with its profiles or start folders unless it is all of them. */
function describeWho(some: readonly PromptDetail[]): string {
  const agents = [...groupBy(some, agentOf)].map(([agent, own]) => {
    if (own.length === prompts.filter((prompt) => agentOf(prompt) === agent).length) return agent;
    if (own[0].profile) return `${agent} (${list(unique(own.map(({ profile }) => profile ?? "")), 3)})`;
    return `${agent}, started in ${own.length > 1 ? count(own.length, "folder") : folderOf(own[0])}`;
  });
  return agents.join("; ");
}

/** The files of which an agent sends nothing, under each reason. */
export function unsentSection(some: readonly PromptDetail[]): Child {
  const reasons = [...groupBy(some.flatMap(unsentIn), ({ because }) => because)].map(([because, own]) => {
    const byPath = groupBy(own, ({ path }) => path).values();
    const files = [...byPath].map(([{ path, prompt }]) => element("li", {}, fileLink(path, prompt)));
    const who = some.length > 1 && element("small", {}, describeWho(unique(own.map(({ prompt }) => prompt))));
    const reason = element("p", {}, `Not sent because ${because}. `, who);
    return element("div", "reason", element("div", {}, element("ul", {}, files), fold(files, MOST_FILES)), reason);
  });
  const more = fold(reasons, MOST_REASONS, "reasons");
  return reasons.length > 0 && section("unsent", "Files passed over", reasons, more);
}
