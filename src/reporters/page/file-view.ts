import { count } from "../../base/words.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import type { SectionFate } from "../../prompt/sections.ts";
import { describeArrival } from "../arrival.ts";
import { addressOf } from "./address.ts";
import { findings, folderOf, happensIn, prompts, titleOf } from "./data.ts";
import { type Child, element, pathText } from "./dom.ts";
import { listingOf } from "./lines.ts";
import { fileAddress, fileLink, link, worstFor } from "./links.ts";
import { isEntry, isLosing, lostLineCount } from "./loss.ts";
import { switcher } from "./switcher.ts";
import { table } from "./table.ts";

function arrivalOf(path: string, prompt: PromptDetail, source?: SourceDetail): Child {
  const because = prompt.passedOver.find((each) => each.path === path)?.because;
  const fate = source ? describeArrival(source) : because && `not sent because ${because}`;
  if (!fate) return undefined;
  const firstLost = source?.lostLines?.[0]?.[0];
  return element(
    "p",
    "lead",
    link(addressOf(prompt), `${titleOf(prompt)} in ${folderOf(prompt)}`),
    ": ",
    element("b", source && isLosing(source) ? "loss" : "", fate),
    ". ",
    firstLost !== undefined && element("small", {}, fileLink(path, prompt, firstLost, "Go to the first lost line")),
  );
}

function sectionsOf(path: string, prompt: PromptDetail | undefined, sections: readonly SectionFate[] = []): Child {
  const rows = table<SectionFate>(
    [
      { title: "Section", cell: ({ title, first }) => fileLink(path, prompt, first, title || "(no heading)") },
      { title: "Tokens", cell: ({ tokens }) => tokens, className: "number" },
    ],
    sections.toSorted((a, b) => b.tokens - a.tokens),
  );
  const summary = element("summary", {}, `${count(sections.length, "section")}, by size`);
  return sections.length > 1 && element("details", {}, summary, rows);
}

/** A file as one prompt gets it, with each finding at its line. With no prompt named, it is the one that loses most. */
export function fileView(path: string, named: PromptDetail | undefined, line: number): Child[] {
  const ownOf = ({ sources }: PromptDetail): SourceDetail[] => sources.filter((source) => source.path === path);
  const readers = prompts.filter((each) => ownOf(each).length || each.passedOver.some((file) => file.path === path));
  const prompt = named ?? worstFor(path, readers);
  const sources = prompt ? ownOf(prompt) : [];
  const lossOf = (each: PromptDetail): string => {
    const lines = lostLineCount(ownOf(each));
    return lines ? count(lines, "line") : "";
  };
  const here = findings.filter((finding) => finding.path === path);
  const lost = here.flatMap((finding) => (!prompt || happensIn(finding, prompt) ? finding.lostLines : []));
  // A server or a hook is a source too, but its config is no text that arrives.
  const isText = sources.length === 0 || sources.some((source) => source.sections || isEntry(source));
  return [
    element("h1", { tabIndex: -1 }, pathText(path)),
    ...(prompt && isText && readers.includes(prompt)
      ? [
          switcher(prompt, { among: readers, addressOf: (each) => fileAddress(path, each), lossOf }),
          arrivalOf(path, prompt, sources[0]),
        ]
      : []),
    sectionsOf(path, prompt, sources[0]?.sections),
    ...listingOf(path, { sources, findings: here, lost, line }),
  ];
}
