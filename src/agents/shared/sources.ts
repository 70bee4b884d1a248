import type { LineRange, Span, TextFile } from "../../files/text-file.ts";
import type { Budget } from "../../prompt/budget.ts";
import { linesOutside, wholeLines } from "../../prompt/lines.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";

/**
 * A source with every key, in one order. Each prompt's sources are read many times, which is several times slower
 * when they differ in shape, and V8 gives a shape of its own to each copy that gains a key.
 */
function uniform(source: Source): Source {
  const { kind, load, status, path, file, name, text, tokens, sentLines, loss, listing, plugin, server } = source;
  const { trigger, importedBy, isExcerpt, breakpoint, changes } = source;
  // biome-ignore format: one key a line would hide that this is only a list
  return {
    kind, load, status, path, file, name, text, tokens, sentLines, loss, listing, plugin, server,
    trigger, importedBy, isExcerpt, breakpoint, changes,
  } satisfies Record<keyof Source, unknown>;
}

/** A part of the agent's own, of which we know only the size. */
export function builtinSource(name: string, tokens: number, layout?: Pick<Source, "breakpoint" | "changes">): Source {
  return uniform({ kind: "builtin", load: "start", status: "full", name, text: "", tokens, sentLines: [], ...layout });
}

export interface FileSourceOptions
  extends Partial<
    Pick<Source, "kind" | "load" | "name" | "isExcerpt" | "breakpoint" | "trigger" | "importedBy" | "changes">
  > {
  /** The parts of the file that arrive, in file order. By default, all of it. */
  kept?: readonly Span[];
  /** The text as it arrives. By default, the kept parts. */
  text?: string;
  /** Headings, markers and separators that come with it. */
  wrapperTokens?: number;
  /** The limit that took text. The lost lines are by default all those that are not kept. */
  cut?: { budget: Budget; amount: number; lines?: readonly LineRange[] };
}

/** A file, or part of one, in a request. A cut that takes only whitespace is no loss. */
export function fileSource(file: TextFile, options: FileSourceOptions = {}): Source {
  const { kept = [[0, file.text.length]], text: given, wrapperTokens = 0, cut } = options;
  const { kind = "instructions", load = "start", name, isExcerpt, breakpoint, trigger, importedBy, changes } = options;
  const text = given ?? kept.map(([start, end]) => file.text.slice(start, end)).join("\n");
  const sentLines = wholeLines(file, kept);
  const lines = cut && (cut.lines ?? linesOutside(file, sentLines));
  const loss = cut && lines?.length ? { budget: cut.budget, amount: cut.amount, lines } : undefined;
  const status = !loss ? "full" : text === "" ? "skipped" : "truncated";
  const tokens = countTokens(text) + wrapperTokens;
  return uniform({
    kind,
    load,
    status,
    path: file.path,
    file,
    text,
    tokens,
    sentLines,
    loss,
    name,
    trigger,
    importedBy,
    isExcerpt,
    breakpoint,
    changes,
  });
}

export interface ListedSourceOptions extends Partial<Pick<Source, "kind" | "load" | "trigger">> {
  name: string;
  /** The whole entry as it arrives; empty for one that was dropped. */
  text: string;
  /** What the agent wraps around the entry, if that is not in `text`. */
  wrapperTokens?: number;
  descriptionChars: number;
  /** The line of the description in the file. */
  line?: number;
  cut?: { budget: Budget; amount: number };
}

/** An entry in a listing of skills, commands or subagents. */
export function listedSource(file: TextFile, options: ListedSourceOptions): Source {
  const { kind = "skill", load = "start", name, text, wrapperTokens = 0, descriptionChars, line = 1, cut } = options;
  const listed = text !== "";
  return uniform({
    kind,
    load,
    status: !listed ? "skipped" : cut ? "truncated" : "full",
    path: file.path,
    file,
    name,
    text,
    tokens: listed ? countTokens(text) + wrapperTokens : 0,
    sentLines: [],
    loss: cut && { ...cut, lines: [] },
    trigger: options.trigger,
    listing: { listed, descriptionChars, line },
  });
}
