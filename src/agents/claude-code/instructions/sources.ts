import { cached, oncePer } from "../../../base/collections.ts";
import { list } from "../../../base/words.ts";
import { isSimpleEnough } from "../../../files/glob.ts";
import { isWithin } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { type Budget, budgetOf } from "../../../prompt/budget.ts";
import { linesOutside, wholeLines } from "../../../prompt/lines.ts";
import type { Source, Trigger } from "../../../prompt/prompt.ts";
import { countTokens } from "../../../tokens/count.ts";
import { type FileSourceOptions, fileSource } from "../../shared/sources.ts";
import { headSpans, sentBody } from "./body.ts";
import { MAX_FILE_BYTES, NESTED_AGENTS_MD, WRAPPERS } from "./data.ts";
import { parseClaudeFrontmatter } from "./frontmatter.ts";
import { type Entry, isOversized } from "./loader.ts";
import { isDead, pathsMatcher, scopeOf, splitPatterns } from "./patterns.ts";
import type { Startup } from "./startup.ts";

/** A source, and the limit on its file. */
export interface Measured {
  source: Source;
  budget: Budget;
}

/** A limit on one file, of which `spent` arrives. */
export function fileBudget(
  { path }: TextFile,
  limit: Pick<Budget, "name" | "unit" | "limit" | "raisedBy">,
  wanted: number,
  spent = wanted,
): Budget {
  return budgetOf({ covers: "file", claims: [{ path, wanted, spent }], ...limit });
}

/** The length of the whole lines within a limit. A first line that is longer is cut at the limit. */
export function wholeLinesWithin(text: string, limit: number): number {
  if (text.length <= limit) return text.length;
  const end = text.lastIndexOf("\n", limit);
  return end > 0 ? end : limit;
}

/** The start of a file's body, and what its one budget takes. Frontmatter and comments above the cut are no loss. */
export function headOf(file: TextFile, length: number, budget: Budget): FileSourceOptions {
  const kept = headSpans(file, length);
  const lastSent = wholeLines(file, kept).at(-1)?.[1] ?? file.placeAt(kept[0]?.[0] ?? 0).line - 1;
  const amount = budget.wanted - (budget.claims[0]?.spent ?? 0);
  const lines = linesOutside(file, [[1, lastSent]]);
  return { kept, text: sentBody(file).text.slice(0, length), cut: { budget, amount, lines } };
}

/** Only rules and what they import can be scoped, each by its own frontmatter. */
export function patternsOf({ role, file }: Entry): string[] | undefined {
  return role === "rule" ? scopeOf(file) : undefined;
}

function triggerOf({ tree }: Startup, entry: Entry): Trigger {
  const { folder } = entry;
  const patterns = patternsOf(entry);
  const under = folder === tree.root ? "" : ` under ${tree.show(folder)}`;
  if (!patterns) return { when: `a file${under} is read`, matches: (path) => isWithin(path, folder) };
  const when = `a file${under} that matches ${list(splitPatterns(patterns), 3, "or")} is read`;
  const at = parseClaudeFrontmatter(entry.file).fields?.get("paths")?.place;
  // A rule from outside serves other projects too. A dead or too complex pattern has a finding of its own.
  const isProjects = entry.importedBy.length === 0 && !entry.isUser && isWithin(folder, tree.root);
  const isExact = splitPatterns(patterns).every((pattern) => isSimpleEnough(pattern) && !isDead(pattern));
  return {
    when,
    matches: pathsMatcher(patterns, folder),
    scope: at && isProjects && isExact ? { at, patterns } : undefined,
  };
}

function measureNestedAgentsMd(file: TextFile, options: FileSourceOptions): Measured {
  const { text } = sentBody(file);
  const header = NESTED_AGENTS_MD.header + file.path.length;
  const limit = { name: "a nested AGENTS.md", unit: "character", limit: NESTED_AGENTS_MD.limit - header } as const;
  if (text.length <= limit.limit)
    return { source: fileSource(file, options), budget: fileBudget(file, limit, text.length) };
  const length = wholeLinesWithin(text, NESTED_AGENTS_MD.preview - header);
  const budget = fileBudget(file, limit, text.length, length);
  const wrapperTokens = (options.wrapperTokens ?? 0) + WRAPPERS.preview;
  return { source: fileSource(file, { ...options, ...headOf(file, length, budget), wrapperTokens }), budget };
}

function measureNow(startup: Startup, entry: Entry, load: Source["load"]): Measured {
  const { file, role, importedBy } = entry;
  const trigger = load === "start" ? undefined : triggerOf(startup, entry);
  const placing = { load, trigger, importedBy: importedBy.length ? importedBy : undefined };
  const limit = { name: "one instruction file", unit: "byte", limit: MAX_FILE_BYTES } as const;
  const size = file.bytes.length;
  if (isOversized(file)) {
    const budget = fileBudget(file, limit, size, 0);
    return { source: fileSource(file, { ...placing, kept: [], cut: { budget, amount: size } }), budget };
  }
  const { text, kept } = sentBody(file);
  const wrapperTokens = (load === "start" ? WRAPPERS.file : WRAPPERS.onDemandFile) + countTokens(file.path);
  const options = { text, kept, wrapperTokens, ...placing };
  if (role === "agents-md" && load === "on-demand") return measureNestedAgentsMd(file, options);
  return { source: fileSource(file, options), budget: fileBudget(file, limit, size) };
}

const measuredEntries = oncePer((_: Entry) => new Map<Source["load"], Measured>());

/** An on-demand source comes with its trigger. */
export function measure(startup: Startup, entry: Entry, load: Source["load"]): Measured {
  return cached(measuredEntries(entry), load, () => measureShared(startup, entry, load));
}

function measureShared(startup: Startup, entry: Entry, load: Source["load"]): Measured {
  const { file, role, folder, importedBy } = entry;
  const route = importedBy.map(({ path, line }) => `${path}:${line}`);
  const key = ["source", file.path, role, load === "start" ? "" : folder, ...route];
  return startup.share(key, () => measureNow(startup, entry, load));
}
