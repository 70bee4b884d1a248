import { type Group, groupBy, maxBy, unique } from "../../base/collections.ts";
import { count, dollars, list } from "../../base/words.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { addressOf } from "./address.ts";
import { agentOf, findings, folderOf, happensIn, prompts } from "./data.ts";
import { type Child, element, legend, note, pathText, section, segment } from "./dom.ts";
import { link } from "./links.ts";
import { lossOf } from "./loss.ts";
import { table } from "./table.ts";

const MOST_ROWS = 8;

export const largest = maxBy(prompts, ({ tokens }) => tokens.total);

function sizeBar({ tokens: { total, builtin } }: PromptDetail): HTMLElement {
  const free = (largest?.tokens.total ?? total) - total;
  return element("div", "bar thin", segment("builtin", builtin), segment("file", total - builtin), segment("", free));
}

/** Its loss, or else its errors, so that no row with an error looks clean. */
function troubleOf(prompt: PromptDetail): Child {
  const { words } = lossOf(prompt);
  if (words) return element("span", "loss", `loses ${words}`);
  const errors = findings.filter((finding) => finding.severity === "error" && happensIn(finding, prompt)).length;
  return errors ? element("span", "loss", count(errors, "error")) : element("span", "faint", "nothing cut");
}

/** What holds for an agent as a whole, in a few words each. */
function summaryOf(own: Group<PromptDetail>): string[] {
  const models = unique(own.flatMap(({ model }) => model?.value ?? []));
  return [`${own[0].mode} mode`, list(models, 2)].filter(Boolean);
}

function agentTable(own: Group<PromptDetail>): HTMLElement[] {
  const hasProfiles = own.some(({ profile }) => profile);
  const nameOf = (prompt: PromptDetail): string =>
    prompt.profile ? prompt.profile + (prompt.cwd === "." ? "" : ` in ${prompt.cwd}`) : folderOf(prompt);
  return [
    element("h3", {}, agentOf(own[0]), " ", element("small", {}, summaryOf(own).join(" · "))),
    table<PromptDetail>(
      [
        { title: hasProfiles ? "Profile" : "Start folder", cell: (row) => link(addressOf(row), pathText(nameOf(row))) },
        { title: "Result", cell: troubleOf, className: "result" },
        { title: "Tokens", cell: ({ tokens }) => tokens.total, className: "number" },
        { title: "Yours", cell: ({ tokens }) => tokens.total - tokens.builtin, className: "number wide" },
        {
          title: "A month",
          cell: ({ dollars: { total } }) => (total === null ? "no price" : dollars(total)),
          className: "number wide",
        },
        { title: "Size", cell: sizeBar, className: "size wide" },
      ],
      own,
      MOST_ROWS,
    ),
  ];
}

export function rankingSection(): Child {
  if (prompts.length === 0) return undefined;
  const tables = [...groupBy(prompts, agentOf).values()].flatMap(agentTable);
  return section(
    "folders",
    prompts.some(({ profile }) => profile) ? "Start folders and profiles" : "Start folders",
    note("What an agent sends with every request depends on where it is started. Ranked by loss, then by size."),
    tables,
    element("div", "wide", legend({ builtin: "Built into the agent", file: "Yours" }, ...tables)),
  );
}
