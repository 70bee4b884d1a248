import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { fileSource } from "../shared/sources.ts";
import { NEWEST, OLDEST, type Release } from "./data.ts";

/** From the source. A read takes several pages, within a share of the window in bytes. */
const PAGE = { lines: 2000, bytes: 51_200 };
const PAGING = {
  [OLDEST]: { pages: 8, share: 0.8, least: 51_200, most: 524_288 },
  [NEWEST]: { pages: 4, share: 0.4, least: 32_768, most: 131_072 },
};
const NOTICE = { chars: 72, tokens: 20 };

const COMMON_CJK = /[\u00b7\u3000-\u319f\u4e00-\u9fa5\uac00-\ud7af\uff01-\uff60]/g;
const RARE_CJK = /[\u1100-\u11ff\u2e80-\u2fff\u31a0-\u4dff\u9fa6-\u9fff\ua000-\ua4ff\uf900-\ufaff]/g;
const ASTRAL_CJK = /[\u{20000}-\u{2fa1f}]/gu;

/** OpenClaw's measure of text, in which a CJK character weighs as much as one to four whole tokens. */
function weightOf(text: string): number {
  const found = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length + 3 * found(COMMON_CJK) + 11 * found(RARE_CJK) + 14 * found(ASTRAL_CJK);
}

const weigherOf = ({ recorded }: Release): ((text: string) => number) =>
  recorded === NEWEST ? weightOf : (text) => text.length;

export function estimatorOf(release: Release): (text: string) => number {
  return (text) => Math.ceil(weigherOf(release)(text) / 4);
}

export function resultCap({ toolResultCap }: Release, window: number): number {
  const tier = window >= 200_000 ? 64_000 : window >= 100_000 ? 32_000 : 16_000;
  return Math.min(toolResultCap === "by window" ? tier : toolResultCap, 4 * Math.floor(0.3 * window));
}

/** The last line, from `first` on, up to which `fits` holds. */
function lastFitting(file: TextFile, first: number, fits: (last: number) => boolean): number {
  let [low, high] = [first - 1, Math.min(file.lineCount, first + PAGE.lines - 1)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The first page is cut to fit; a later one comes whole or not at all. */
function linesRead(file: TextFile, release: Release, window: number): number {
  const { pages, share, least, most } = PAGING[release.recorded];
  const maxBytes = Math.min(most, Math.max(least, Math.floor(share * window)));
  const within = (first: number, last: number, measure: (text: string) => number, limit: number): boolean => {
    const text = file.text.slice(file.offsetOf(first), file.offsetOf(last + 1));
    return (last < file.lineCount ? measure(text) - 1 + NOTICE.chars : measure(text)) <= limit;
  };
  const fitsPage = (first: number, last: number): boolean => within(first, last, Buffer.byteLength, PAGE.bytes);
  const fitsResult = (last: number): boolean =>
    within(1, last, Buffer.byteLength, maxBytes) && within(1, last, weigherOf(release), resultCap(release, window));
  let read = lastFitting(file, 1, (last) => fitsPage(1, last) && fitsResult(last));
  for (let page = 1; page < pages; page++) {
    const first = read + 1;
    const end = lastFitting(file, first, (last) => fitsPage(first, last));
    if (!fitsResult(end)) break;
    read = end;
  }
  return read;
}

function readSource(file: TextFile, release: Release, window: number): Source {
  const options = { kind: "other", load: "on-demand" } as const;
  const [spent, wanted] = [file.offsetOf(linesRead(file, release, window) + 1), file.text.length];
  if (spent === wanted) return fileSource(file, options);
  const claims = [{ path: file.path, wanted, spent }];
  const budget = budgetOf({ name: "one read of this file", covers: "file", unit: "character", limit: spent, claims });
  return fileSource(file, {
    ...options,
    kept: [[0, spent]],
    wrapperTokens: NOTICE.tokens,
    cut: { budget, amount: wanted - spent },
  });
}

/** A read keeps the start of a file, and no instruction file comes with it. */
export function loadReads({ tree, reads }: AgentContext, release: Release, window: number): Source[] {
  return reads.flatMap((path) => tree.read(path) ?? []).map((file) => readSource(file, release, window));
}
