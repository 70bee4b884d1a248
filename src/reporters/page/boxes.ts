import { groupBy } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { PromptDetail, SourceDetail } from "../../findings/result.ts";
import { type Address, addressOf } from "./address.ts";
import { labelOf, texts, tokensOf } from "./data.ts";
import { fileAddress } from "./links.ts";
import { isEntry, isLosing } from "./loss.ts";
import { toneOf } from "./tones.ts";

/** A tile of the treemap, or a titled group of them. */
export interface Box {
  label: string;
  tone?: string;
  tokens?: number;
  isCut?: boolean;
  to?: Address;
  children?: Box[];
}

function sourceBox(source: SourceDetail): Box {
  return { label: labelOf(source), tone: toneOf(source), tokens: source.tokens, isCut: isLosing(source) };
}

function fileBox(source: SourceDetail, prompt: PromptDetail): Box {
  const { path = "", sections = [], lostLines = [], tokens } = source;
  const children = sections
    .filter(({ sentTokens }) => sentTokens > 0)
    .map(({ title, first, last, sentTokens }) => ({
      label: title || path,
      tone: "file",
      tokens: sentTokens,
      isCut: lostLines.some(([from, to]) => from <= last && first <= to),
      to: texts.has(path) ? fileAddress(path, prompt, first) : undefined,
    }));
  return children.length ? { label: path, tokens, children } : sourceBox(source);
}

/** A file is a group of its sections. A listing is one tile, since its entries are too small to label. */
export function boxesOf(prompt: PromptDetail, withBuiltin: boolean): Box[] {
  const sent = prompt.sources.filter(({ load, tokens }) => load === "start" && tokens > 0);
  const own = sent.filter(({ path }) => path !== undefined);
  const builtin = withBuiltin ? sent.filter(({ path }) => path === undefined) : [];
  const listings = [...groupBy(own.filter(isEntry), ({ kind }) => kind)].map(([kind, entries]) => ({
    label: count(entries.length, kind),
    tone: "listing",
    tokens: tokensOf(entries),
    isCut: entries.some(isLosing),
    to: { ...addressOf(prompt), section: "listing" },
  }));
  return [
    ...own.filter((source) => !isEntry(source)).map((source) => fileBox(source, prompt)),
    ...listings,
    ...(builtin.length ? [{ label: "Built in", children: builtin.map(sourceBox) }] : []),
  ];
}
