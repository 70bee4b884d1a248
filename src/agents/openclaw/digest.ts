import { sum } from "../../base/collections.ts";

const MAX_LINE = 240;
const STRUCTURE = /^(?:#{1,6}|[-*+]|\d+[.)]) \S/;
const FENCE = /^(?:```|~~~)/;

function keywords(latin: string, others: string): RegExp {
  return new RegExp(`\\b(?:${latin})\\b|${others}`, "iu");
}

const URGENT = keywords(
  "AGENTS\\.md|before subtree|credential|do not|must|never|required|scoped|secret|security",
  "🔴|不得|切勿|嚴禁|禁止|絕不|絕對不",
);
const ORDINARY = keywords("command|commit|github|owner|pr|push|test|validation", "一律|務必|必須|紅線");

export interface DigestLine {
  line: number;
  /** As it is sent. */
  text: string;
  isClipped: boolean;
}

/** A line that looks like a rule, with the line of prose before it if there is one. */
export interface Candidate {
  lines: DigestLine[];
  length: number;
  isUrgent: boolean;
}

export interface Digest {
  lines: DigestLine[];
  length: number;
  omitted: number;
}

/** The offset itself, or its neighbour in the given direction where it would split a surrogate pair. */
export function offPair(text: string, offset: number, direction: 1 | -1): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset + direction : offset;
}

function digestLine(written: string, line: number): DigestLine {
  const text = written.trim().replace(/\s+/g, " ");
  const isClipped = text.length > MAX_LINE;
  return { line, text: isClipped ? `${text.slice(0, offPair(text, MAX_LINE - 1, -1))}…` : text, isClipped };
}

export function candidatesOf(content: string): Candidate[] {
  const candidates: Candidate[] = [];
  let prose: DigestLine[] = [];
  for (const [index, written] of content.split("\n").entries()) {
    const current = digestLine(written, index + 1);
    const { text } = current;
    const isBreak = text === "" || FENCE.test(text);
    const isUrgent = URGENT.test(text);
    const isCandidate = !isBreak && (isUrgent || STRUCTURE.test(text) || ORDINARY.test(text));
    const lines = [...prose, current];
    if (isCandidate) candidates.push({ lines, isUrgent, length: sum(lines, (each) => each.text.length + 1) - 1 });
    prose = isBreak || isCandidate ? [] : [current];
  }
  return candidates;
}

/** Urgent candidates are served first, and one that does not fit is passed over. The result is in file order. */
export function digestOf(candidates: readonly Candidate[], room: number): Digest {
  if (room <= 0) return { lines: [], length: 0, omitted: 0 };
  const taken = new Set<Candidate>();
  let length = 0;
  for (const candidate of candidates.toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent))) {
    const grown = length + candidate.length + Number(taken.size > 0);
    if (grown > room) continue;
    taken.add(candidate);
    length = grown;
  }
  const lines = candidates.flatMap((candidate) => (taken.has(candidate) ? candidate.lines : []));
  return { lines, length, omitted: candidates.length - taken.size };
}
