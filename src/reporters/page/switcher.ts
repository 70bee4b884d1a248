import { groupBy } from "../../base/collections.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { type Address, hrefOf } from "./address.ts";
import { folderOf, titleOf } from "./data.ts";
import { element } from "./dom.ts";

interface Switch {
  among: readonly PromptDetail[];
  addressOf(prompt: PromptDetail): Address;
  /** What a prompt loses, or nothing. */
  lossOf(prompt: PromptDetail): string;
}

/** Menus that lead to the same view for another agent or start folder. Changing the agent keeps the folder if it can. */
export function switcher(current: PromptDetail, { among, addressOf, lossOf }: Switch): HTMLElement {
  const menu = (id: string, label: string, choices: readonly PromptDetail[], nameOf: typeof titleOf): HTMLElement => {
    const options = choices.map((prompt) =>
      element("option", { value: hrefOf(addressOf(prompt)), selected: prompt === current }, nameOf(prompt)),
    );
    const select = element("select", { id, onchange: () => location.assign(select.value) }, options);
    return element("div", { hidden: choices.length < 2 }, element("label", { htmlFor: id }, label), select);
  };
  const byAgent = groupBy(among, titleOf);
  const agents = [...byAgent.values()].map((own) => own.find(({ cwd }) => cwd === current.cwd) ?? own[0]);
  const withLoss = (prompt: PromptDetail): string =>
    folderOf(prompt) + (lossOf(prompt) && ` (loses ${lossOf(prompt)})`);
  return element(
    "div",
    "switcher",
    menu("agent", "Agent", agents, titleOf),
    menu("folder", "Start folder", byAgent.get(titleOf(current)) ?? [], withLoss),
  );
}
