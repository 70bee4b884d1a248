import { count, list } from "../../base/words.ts";
import type { PageFinding } from "../../findings/page-data.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { describeArrival } from "../arrival.ts";
import { costRows } from "../cost-words.ts";
import { addressOf } from "./address.ts";
import { budgetSection, cacheSection } from "./bars.ts";
import { findings, folderOf, happensIn, labelOf, prompts, titleOf } from "./data.ts";
import { type Child, element, facts, fold, pathText, section } from "./dom.ts";
import { listingSection, lostEntriesSection } from "./entries.ts";
import { fileLink, findingLink } from "./links.ts";
import { isEntry, isLosing, lossOf } from "./loss.ts";
import { switcher } from "./switcher.ts";
import { table } from "./table.ts";
import { treemapSection } from "./treemap.ts";
import { unsentSection } from "./unsent.ts";

function headlineOf(prompt: PromptDetail): HTMLElement {
  const { words } = lossOf(prompt);
  const loss = words ? element("b", "loss", `It loses ${words}.`) : "No limit cuts it.";
  return element("p", "lead", element("b", {}, count(prompt.tokens.total, "token")), " in every request. ", loss);
}

function summarySection(prompt: PromptDetail): HTMLElement {
  const { tokens, mode, model, assumed, notCounted } = prompt;
  const rows = [
    ["Yours", count(tokens.total - tokens.builtin, "token")],
    ["Built in", tokens.builtin > 0 && count(tokens.builtin, "token")],
    ["Mode", mode],
    ["Model", model?.value],
    ...costRows(prompt),
    ["Assumed", assumed.join("; ")],
    ["Not counted", list(notCounted)],
  ] as const;
  return section("summary", "The request", facts(rows));
}

function findingsIn(prompt: PromptDetail): Child {
  const rowOf = (finding: PageFinding): HTMLElement => {
    const { severity, headline } = finding;
    const text = element("span", {}, findingLink(finding, [prompt]), " ", headline);
    return element("li", severity, element("span", "badge", severity), text);
  };
  const rows = findings.filter((finding) => happensIn(finding, prompt)).map(rowOf);
  return rows.length > 0 && section("findings", "Findings here", element("ul", "brief", rows), fold(rows, 5));
}

/** Those that lose text first, then those in every request, each by size. */
function sourcesSection(prompt: PromptDetail): Child {
  const rank = (source: SourceDetail): number => (isLosing(source) ? 0 : source.arrivesWhen ? 2 : 1);
  const own = prompt.sources.filter((source) => source.path && !isEntry(source));
  const nameOf = (source: SourceDetail): Child =>
    source.sections ? fileLink(labelOf(source), prompt, source.lostLines?.[0]?.[0]) : pathText(labelOf(source));
  const arrivalOf = (source: SourceDetail): Child =>
    element("span", isLosing(source) ? "loss" : "faint", describeArrival(source));
  const rows = table<SourceDetail>(
    [
      { title: "Source", cell: nameOf },
      { title: "What arrives", cell: arrivalOf },
      { title: "Tokens", cell: ({ tokens }) => tokens, className: "number" },
    ],
    own.toSorted((a, b) => rank(a) - rank(b) || b.tokens - a.tokens),
  );
  return own.length > 0 && section("sources", "Your files and servers", rows);
}

/** One agent's request in one start folder. */
export function promptView(prompt: PromptDetail): Child[] {
  return [
    element("h1", { tabIndex: -1 }, `${titleOf(prompt)} in `, pathText(folderOf(prompt))),
    switcher(prompt, { among: prompts, addressOf, lossOf: (each) => lossOf(each).words }),
    headlineOf(prompt),
    findingsIn(prompt),
    sourcesSection(prompt),
    summarySection(prompt),
    treemapSection(prompt),
    budgetSection(prompt),
    lostEntriesSection([prompt]),
    listingSection(prompt),
    unsentSection([prompt]),
    cacheSection(prompt),
  ];
}
