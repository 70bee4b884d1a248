import { maxBy, unique } from "../../base/collections.ts";
import { count, dollars, number } from "../../base/words.ts";
import { type Address, addressOf, hrefOf } from "./address.ts";
import { data, findings, folderOf, prompts, titleOf } from "./data.ts";
import { type Child, element, facts, note, section } from "./dom.ts";
import { losingEntries, lostEntriesSection } from "./entries.ts";
import { findingsSection } from "./findings.ts";
import { link } from "./links.ts";
import { lossOf, lostLineCount } from "./loss.ts";
import { planSection } from "./plan.ts";
import { largest, rankingSection } from "./ranking.ts";
import { table } from "./table.ts";
import { unsentSection } from "./unsent.ts";

interface Figure {
  value: string;
  label: string;
  to: Address;
  isLoss?: boolean;
}

/** The figures under the verdict. A loss that does not happen has none. */
function figures(): Figure[] {
  const lines = lostLineCount(prompts.flatMap(({ sources }) => sources));
  const agents = unique(prompts.map(({ agent }) => agent)).length;
  const folders = unique(prompts.map(({ cwd }) => cwd)).length;
  const losing = unique(prompts.flatMap((prompt) => (lossOf(prompt).words ? prompt.cwd : []))).length;
  const entries = unique(prompts.flatMap(losingEntries).map(({ path }) => path)).length;
  const loss = (value: string, label: string, section: string): Figure => ({
    value,
    label,
    to: { section },
    isLoss: true,
  });
  const { moves } = data.plan;
  const dearest = maxBy(
    prompts.filter(({ cwd }) => cwd === data.cwd),
    (prompt) => prompt.dollars.total ?? 0,
  );
  return [
    lines > 0 && loss(number(lines), lines > 1 ? "lines lost to limits" : "line lost to a limit", "folders"),
    losing > 0 && folders > 1 && loss(`${number(losing)} of ${number(folders)}`, "start folders lose text", "folders"),
    entries > 0 &&
      loss(number(entries), entries > 1 ? "skills lose descriptions" : "skill loses its description", "skills"),
    agents > 0 &&
      losing === 0 && {
        value: count(agents, "agent"),
        label: `checked in ${count(folders, "start folder")}`,
        to: { section: "folders" },
      },
    largest && { value: number(largest.tokens.total), label: "tokens in the largest request", to: addressOf(largest) },
    dearest?.dollars.total && {
      value: dollars(dearest.dollars.total),
      label: `a month for ${titleOf(dearest)}`,
      to: addressOf(dearest),
    },
    moves.length > 0 && { value: count(moves.length, "move"), label: "in the plan", to: { section: "plan" } },
  ].flatMap((figure) => figure || []);
}

function verdict(): HTMLElement {
  const worst = ["error", "warning"].find((severity) => findings.some((finding) => finding.severity === severity));
  const tiles = figures().map(({ value, label, to, isLoss }) =>
    element(
      "li",
      {},
      element("a", { className: "figure", href: hrefOf(to) }, element("b", isLoss ? "loss" : "ink", value), " ", label),
    ),
  );
  const named = data.cwd === "." ? [] : prompts.filter(({ cwd }) => cwd === data.cwd);
  return element(
    "div",
    { id: "verdict", className: worst ?? (prompts.length ? "clean" : ""), tabIndex: -1 },
    element(
      "h1",
      { tabIndex: -1 },
      prompts.length || findings.length || data.plugins.rows.length ? data.tally : "No agent was found",
    ),
    data.lossVerdict && element("p", "lead", data.lossVerdict),
    element("ul", "figures", tiles),
    named.map((prompt) => note(link(addressOf(prompt), `What ${titleOf(prompt)} sends in ${folderOf(prompt)}`))),
    data.leftOut.map((sentence) => note(sentence)),
  );
}

function pluginsSection(): Child {
  const { header, rows, legend } = data.plugins;
  const columns = header.map((title, index) => ({
    title,
    cell: (row: string[]) => row[index],
    className: index ? "number" : "",
  }));
  return rows.length > 0 && section("plugins", "Plugins", table<string[]>(columns, rows), note(legend));
}

function basisSection(): Child {
  const mode = prompts.find((prompt) => prompt.mode !== "interactive")?.mode;
  const rows = [
    ["Mode", mode && `${mode} for the requests; interactive for the findings and the plan`],
    ["Assumed", data.assumed.join("; ")],
    ["Not counted", data.notCounted.join("; ")],
  ];
  return prompts.length > 0 && section("basis", "What this rests on", facts(rows));
}

/** The whole repository: the verdict, then what is wrong, then where, then the way out. */
export function overview(): Child[] {
  const sections = [
    findingsSection(),
    rankingSection(),
    pluginsSection(),
    lostEntriesSection(prompts),
    unsentSection(prompts),
    planSection(),
  ].filter((part) => part instanceof HTMLElement);
  const contents = sections.map(({ id, ariaLabel }) => link({ section: id }, ariaLabel));
  return [
    verdict(),
    sections.length > 1 && element("nav", { ariaLabel: "Contents" }, contents),
    ...sections,
    basisSection(),
  ];
}
