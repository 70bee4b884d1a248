import { groupBy, oncePer, sum, unique } from "../base/collections.ts";
import { type SourceChange, sourceChanges } from "./previous.ts";
import type { Prompt, Source, SourceKind } from "./prompt.ts";
import { type SectionFate, sectionFates } from "./sections.ts";
import { baseSources } from "./totals.ts";

/** What a change does to one section of a file, or to the entry that lists a skill, command or subagent. */
export interface PartChange {
  kind: "section" | SourceKind;
  /** A section's heading, which is empty for text under none. One that a file repeats follows its parent's. */
  name: string;
  /** Where it starts now. Absent once it has left the file. */
  line?: number;
  /** "cut" means that a limit takes more of it than before. */
  change: "added" | "removed" | "grown" | "shrunk" | "cut";
  tokens: number;
}

interface Part extends Pick<PartChange, "kind" | "name" | "line"> {
  /** The tokens that arrive, and those that a limit takes. */
  sent: number;
  lost: number;
}

const fatesOf = oncePer(({ file, listing, server, sentLines }: Source): SectionFate[] =>
  file && !listing && !server ? sectionFates(file, sentLines) : [],
);

const sourcesByPath = oncePer((prompt: Prompt) => groupBy(baseSources(prompt), ({ path }) => path));

function repeatedTitles(source: Source): string[] {
  return [...groupBy(fatesOf(source), ({ title }) => title)].flatMap(([title, { length }]) =>
    length > 1 ? title : [],
  );
}

function partsOf(source: Source, repeated: ReadonlySet<string>): Part[] {
  const { kind, name = "", listing, tokens, loss } = source;
  if (listing) return [{ kind, name, line: listing.line, sent: tokens, lost: loss?.amount ?? 0 }];
  const fates = fatesOf(source);
  return fates.map(({ title, level, first, tokens, sentTokens }) => {
    const parent = repeated.has(title) && fates.findLast((other) => other.first < first && other.level < level)?.title;
    const name = parent ? `${parent} > ${title}` : title;
    return { kind: "section", name, line: first, sent: sentTokens, lost: loss ? tokens - sentTokens : 0 };
  });
}

/** The parts of one file that take more or fewer tokens than they did at `pathBefore`, largest change first. */
function partChanges(before: Prompt, after: Prompt, pathBefore: string, path: string): PartChange[] {
  const [old, present] = [sourcesByPath(before).get(pathBefore) ?? [], sourcesByPath(after).get(path) ?? []];
  const repeated = new Set([...old, ...present].flatMap(repeatedTitles));
  const byName = (sources: readonly Source[]): Map<string, Part[]> =>
    groupBy(
      sources.flatMap((source) => partsOf(source, repeated)),
      ({ kind, name }) => `${kind}\0${name}`,
    );
  const [then, now] = [byName(old), byName(present)];
  return unique([...then.keys(), ...now.keys()])
    .flatMap((key): PartChange[] => {
      const [was, is] = [then.get(key) ?? [], now.get(key) ?? []];
      const rise = (field: "sent" | "lost"): number => sum(is, (part) => part[field]) - sum(was, (part) => part[field]);
      const [part, tokens] = [is[0] ?? was[0], rise("sent")];
      if (!part || tokens === 0) return [];
      const resized = tokens > 0 ? "grown" : rise("lost") > 0 ? "cut" : "shrunk";
      const change = was.length === 0 ? "added" : is.length === 0 ? "removed" : resized;
      return [{ kind: part.kind, name: part.name, line: is[0]?.line, change, tokens }];
    })
    .sort((a, b) => Math.abs(b.tokens) - Math.abs(a.tokens));
}

export interface FileChangeInParts extends SourceChange {
  parts?: PartChange[];
}

/** Each file's change with its parts. A file at its limit can keep its size while new text pushes old text out. */
export function changesInParts(
  before: Prompt,
  after: Prompt,
  earlierPath: (path: string) => string,
): FileChangeInParts[] {
  const withParts = (change: SourceChange): FileChangeInParts => {
    const parts = change.path ? partChanges(before, after, earlierPath(change.path), change.path) : [];
    return parts.length ? { ...change, parts } : change;
  };
  const resized = sourceChanges(before, after, earlierPath);
  const full = unique(baseSources(after).flatMap(({ path, loss }) => (loss && path) || []))
    .filter((path) => !resized.some((change) => change.path === path))
    .map((path) => withParts({ path, tokens: 0 }))
    .filter(({ parts }) => parts?.some(({ change }) => change === "cut"));
  return [...resized.map(withParts), ...full];
}
