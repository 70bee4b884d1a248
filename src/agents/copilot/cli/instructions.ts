import { unique } from "../../../base/collections.ts";
import { ancestors, basename, child, dirname, isWithin, relative } from "../../../files/paths.ts";
import { findNamed, foldersNamed } from "../../../files/search.ts";
import type { Span, TextFile } from "../../../files/text-file.ts";
import type { PassedOver, Source, Trigger } from "../../../prompt/prompt.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { uncheckedFields } from "../../shared/loose-fields.ts";
import { builtinSource, type FileSourceOptions, fileSource, listedSource } from "../../shared/sources.ts";
import { arrival, folderTrigger } from "../../shared/triggers.ts";
import { CLAUDE_RULES_FOLDER, INSTRUCTIONS_ENDING, INSTRUCTIONS_FOLDER, MAIN_FILE } from "../data.ts";
import { scopeTrigger } from "../scope.ts";
import { SIZES } from "./data.ts";
import { filesEndingIn } from "./folders.ts";
import { expand } from "./imports.ts";
import { pathFilesIn, readPathFile } from "./path-files.ts";
import { type Start, shared } from "./start.ts";
import { escaped } from "./xml.ts";

const OTHER_AGENTS_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
const HIDDEN_CLAUDE_FILE = ".claude/CLAUDE.md";
/** In any folder but the git root and the start folder. */
const ALL_FILES = [MAIN_FILE, "AGENTS.md", "CLAUDE.md", HIDDEN_CLAUDE_FILE, "GEMINI.md"];

/** The repository's folders that have instruction files of their own. */
export function instructionFolders(context: AgentContext): string[] {
  return shared(context, ["folders"], () => {
    const { tree } = context;
    const named = findNamed(tree, [basename(MAIN_FILE), ...OTHER_AGENTS_FILES]).flatMap((path) => {
      const name = ALL_FILES.findLast((each) => path.endsWith(`/${each}`));
      return name ? path.slice(0, -name.length - 1) : [];
    });
    const ruled = foldersNamed(tree, [INSTRUCTIONS_FOLDER, CLAUDE_RULES_FOLDER]);
    return unique([...named, ...ruled.map((path) => dirname(dirname(path)))]);
  });
}

/** The parts of the spans that escaping leaves as they are. */
function unescapedParts(file: TextFile, spans: readonly Span[]): Span[] {
  return spans.flatMap(([start, end]) =>
    [...file.text.slice(start, end).matchAll(/[^&<>"']+/g)].map(
      ({ 0: run, index }): Span => [start + index, start + index + run.length],
    ),
  );
}

/** A file at the start, or with a trigger as a reminder after a read, for which it is escaped as XML. */
function sourceOf({ context, top }: Start, file: TextFile, options: FileSourceOptions, trigger?: Trigger): Source {
  if (!trigger) return fileSource(file, { ...options, text: file.text });
  const when = arrival(context, trigger);
  const { kept = [[0, file.text.length]], importedBy, wrapperTokens } = options;
  return fileSource(file, {
    ...options,
    ...when,
    kept: when.trigger ? kept : unescapedParts(file, kept),
    text: when.trigger ? file.text : escaped(file.text),
    wrapperTokens: importedBy ? wrapperTokens : SIZES.reminder + countTokens(relative(top, file.path)),
  });
}

function withImports(start: Start, file: TextFile, folder?: string): Required<Loaded> {
  const { context, home, top } = start;
  return shared(context, ["file", file.path, top, folder], () => {
    const { tree } = context;
    const whole = { files: [{ file, spans: undefined, importedBy: [] }], unchecked: [], problems: [] };
    const bounds = isWithin(file.path, home) ? home : top;
    const { files, ...rest } = basename(file.path) === "GEMINI.md" ? whole : expand(tree, file, bounds);
    const trigger = folder === undefined ? undefined : folderTrigger(tree, folder);
    const sources = files.map(({ file: each, spans: kept, importedBy }) => {
      const wrapper = importedBy.length
        ? { importedBy, wrapperTokens: SIZES.importWrapper + countTokens(tree.show(each.path)) }
        : { wrapperTokens: SIZES.instructionWrapper };
      return sourceOf(start, each, { kept, ...wrapper }, trigger);
    });
    return merged([{ sources, ...rest }]);
  });
}

/** The named files of the start, of which it sends no two with the same text. */
function namedFiles(start: Start): Loaded {
  const { context, cwd, top, home } = start;
  const ends = unique([top, cwd]);
  const between = ancestors(cwd, top).filter((folder) => !ends.includes(folder));
  const inEach = (folders: readonly string[], names: readonly string[]): TextFile[] =>
    readAll(
      context.tree,
      folders.flatMap((folder) => names.map((name) => child(folder, name))),
    );
  const files = [
    ...inEach([home], [basename(MAIN_FILE)]),
    ...inEach(ends, [MAIN_FILE]),
    ...inEach(ends, OTHER_AGENTS_FILES),
    ...inEach(between, ALL_FILES),
  ];
  const firsts = new Map<string, string>();
  const parts = files.map((file): Loaded => {
    const loaded = withImports(start, file);
    const text = loaded.sources.map((source) => source.text).join("\0");
    const by = firsts.get(text);
    if (!by) firsts.set(text, file.path);
    const because = `it is the same as ${by && context.tree.show(by)}`;
    return by ? { passedOver: [{ path: file.path, reason: "shadowed", by, because, isNormal: true }] } : loaded;
  });
  const unread = inEach(ends, [HIDDEN_CLAUDE_FILE]).map(
    ({ path }): PassedOver => ({
      path,
      reason: "wrong-place",
      because: "the CLI does not read this file in the git root or the start folder",
      isNormal: true,
    }),
  );
  return merged([...parts, { passedOver: unread }]);
}

const atAnyDepth = (pattern: string): string => (pattern.includes("/") ? pattern : `**/${pattern}`);

/** `folder` is set for a file that is found only once a file under that folder is read. */
function loadPathFile(start: Start, file: TextFile, folder?: string): Loaded {
  const { context, top } = start;
  return shared(context, ["path file", file.path, top, folder], (): Loaded => {
    const { scope, description, isExcluded, problems } = readPathFile(file);
    const because = "excludeAgent names the coding agent";
    if (isExcluded) return { passedOver: [{ path: file.path, reason: "disabled", because, isNormal: true }] };
    const unchecked = uncheckedFields(file, scope);
    const nested = folder === undefined ? undefined : folderTrigger(context.tree, folder);
    if (!scope) return { sources: [sourceOf(start, file, { wrapperTokens: 1 }, nested)], unchecked };
    const own = scopeTrigger(scope, top, atAnyDepth);
    // VS Code matches more widely, so its profile is the one to say that a pattern matches nothing.
    const matches = (path: string): boolean => Boolean(own.matches?.(path) && (nested?.matches?.(path) ?? true));
    const body = sourceOf(start, file, {}, { when: own.when, matches });
    const shown = isWithin(file.path, top) ? relative(top, file.path) : context.tree.show(file.path);
    const row = listedSource(file, {
      kind: "instructions",
      name: basename(file.path),
      text: `| ${scope.patterns.join(", ")} | '${shown}' | ${description} |\n`,
      descriptionChars: description.length,
    });
    return { sources: nested ? [body] : [row, body], problems, unchecked };
  });
}

function pathFiles(start: Start): Loaded {
  const { context, cwd, top, home } = start;
  const files = [
    ...filesEndingIn(context.tree, child(home, "instructions"), INSTRUCTIONS_ENDING),
    ...unique([top, cwd]).flatMap((folder) => shared(context, ["in", folder], () => pathFilesIn(context.tree, folder))),
  ];
  const { sources, ...rest } = merged(files.map((file) => loadPathFile(start, file)));
  const rows = sources.filter(({ listing }) => listing);
  const header = rows.length ? [builtinSource("header of scoped instructions", SIZES.tableHeader)] : [];
  const always = sources.filter(({ load, listing }) => load === "start" && !listing);
  return { ...rest, sources: [...always, ...header, ...rows, ...sources.filter(({ load }) => load !== "start")] };
}

function nestedFiles(start: Start): Loaded[] {
  const { context, cwd, top } = start;
  const { tree, reads, isOwn } = context;
  const passed = reads.flatMap((path) => ancestors(dirname(path)));
  const folders = unique([...passed, ...instructionFolders(context).filter(isOwn)]);
  return folders
    .filter((folder) => folder !== cwd && isWithin(folder, cwd))
    .map((folder) =>
      shared(context, ["nested", folder, top], () => {
        const paths = ALL_FILES.map((name) => child(folder, name));
        return merged([
          ...readAll(tree, paths).map((file) => withImports(start, file, folder)),
          ...pathFilesIn(tree, folder).map((file) => loadPathFile(start, file, folder)),
        ]);
      }),
    );
}

export function loadInstructions(start: Start): Required<Loaded> {
  const more = start.context.env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS;
  return merged([
    namedFiles(start),
    pathFiles(start),
    ...nestedFiles(start),
    { notCounted: more ? ["COPILOT_CUSTOM_INSTRUCTIONS_DIRS"] : [] },
  ]);
}
