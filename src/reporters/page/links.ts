import { maxBy } from "../../base/collections.ts";
import type { PageFinding } from "../../findings/page-data.ts";
import type { PromptDetail } from "../../findings/result.ts";
import { type Address, addressOf, hrefOf } from "./address.ts";
import { happensIn, prompts, texts } from "./data.ts";
import { type Child, element, pathText } from "./dom.ts";
import { lostLineCount } from "./loss.ts";

export const link = (address: Address, ...children: Child[]): HTMLElement =>
  element("a", { href: hrefOf(address) }, ...children);

export function fileAddress(file: string, prompt?: PromptDetail, line?: number): Address {
  return { file, line: line ? String(line) : "", ...(prompt && addressOf(prompt)) };
}

/** Plain text where the page does not hold the file. */
export function fileLink(path: string, prompt?: PromptDetail, line?: number, label: Child = pathText(path)): Child {
  return texts.has(path) ? link(fileAddress(path, prompt, line), label) : label;
}

/** Of these prompts, the one that loses most of a file. */
export function worstFor(path: string, some: readonly PromptDetail[]): PromptDetail | undefined {
  return maxBy(some, ({ sources }) => {
    const own = sources.filter((source) => source.path === path);
    return own.length ? lostLineCount(own) + Number(own.some(({ load }) => load === "start")) : -1;
  });
}

/** To a finding's lines, as the prompt gets them where it is worst. */
export function findingLink(finding: PageFinding, among: readonly PromptDetail[] = prompts): HTMLElement {
  const { path, line } = finding;
  const affected = among.filter((prompt) => happensIn(finding, prompt));
  return link(fileAddress(path, worstFor(path, affected), line), pathText(`${path}:${line}`));
}
