import { groupBy, unique } from "../base/collections.ts";
import { count, list } from "../base/words.ts";
import type { Linted, PromptSummary } from "../findings/result.ts";
import { requestsPerMonth } from "../prompt/workload.ts";

const MOST_NAMED = 3;

/** Each assumption, or each thing not counted, once. What holds for some of the agents names them. */
export function saidOnce(
  prompts: readonly Pick<PromptSummary, "agentName" | "assumed" | "notCounted">[],
  field: "assumed" | "notCounted",
): string[] {
  const all = unique(prompts.map(({ agentName }) => agentName));
  const uses = prompts.flatMap((prompt) => prompt[field].map((item) => ({ item, agent: prompt.agentName })));
  const items = [...groupBy(uses, ({ item }) => item)].map(([item, own]) => {
    const agents = unique(own.map(({ agent }) => agent));
    return { item, whose: agents.length === all.length ? "" : `for ${list(agents)}, ` };
  });
  return [...groupBy(items, ({ whose }) => whose)]
    .sort(([a], [b]) => Number(a !== "") - Number(b !== ""))
    .map(([whose, own]) => whose + list(own.map(({ item }) => item)));
}

/** What a run assumes, with the workload where a figure in dollars rests on it. */
export function assumptionsOf({ prompts, workload }: Linted): string[] {
  const requests = `${count(requestsPerMonth(workload), "request")} a month`;
  return [...(prompts.some(({ dollars }) => dollars.interactive) ? [requests] : []), ...saidOnce(prompts, "assumed")];
}

/** A sentence for the named files that nothing checked. It is shown even where only errors are. */
export function uncheckedNotice({ leftOut: { files } }: Linted): string | undefined {
  if (files.length === 0) return undefined;
  const [it, verb] = files.length > 1 ? ["them", "were"] : ["it", "was"];
  return `${list(files, MOST_NAMED)} ${verb} not checked: no agent in use here loads ${it}. "agent-budget why FILE" says why.`;
}

/** Sentences on all that a run skipped or hid, so that a pass does not seem to cover it. */
export function leftOutNotices(result: Linted): string[] {
  const { errorsOutsidePaths, hiddenByComments, hiddenByConfig, folders, agents, submodules } = result.leftOut;
  const hidden = [
    errorsOutsidePaths && `${count(errorsOutsidePaths, "error")} outside these paths`,
    hiddenByComments && `${count(hiddenByComments, "finding")} hidden by comments`,
    hiddenByConfig && `${count(hiddenByConfig, "finding")} hidden by your config`,
  ].filter((part) => typeof part === "string");
  return [
    uncheckedNotice(result),
    hidden.length && `Not shown: ${list(hidden)}.`,
    folders.length &&
      `Skipped ${count(folders.length, "folder")} of examples, templates or others' code: ${list(folders, MOST_NAMED)}. Name a folder to check it.`,
    agents.length &&
      `Not checked: ${list(agents)}, whose files are here. The list of agents in your config leaves ${agents.length > 1 ? "them" : "it"} out.`,
    submodules.length &&
      `Not compared: ${list(submodules, MOST_NAMED)}. This change moves ${submodules.length > 1 ? "those submodules" : "that submodule"}, and this clone lacks the earlier or the present files.`,
  ].filter((sentence) => typeof sentence === "string");
}
