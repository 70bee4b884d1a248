// From the files that a group finds to its sources and budgets.

import { isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Trigger } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { arrival, folderTrigger } from "../shared/triggers.ts";
import { applyCap } from "./caps.ts";
import type { FileGroup, Inlined, Lookup, Start } from "./declaration.ts";
import { findFiles, firstFound, foldersHolding, lookIn, withoutRepeats } from "./find-files.ts";
import { filler, type Piece, type Run, sourcesOf } from "./pieces.ts";
import { type Found, mergedSearch, type Search } from "./rules.ts";
import { given, shared } from "./start.ts";

type AnyGroup = FileGroup<unknown>;
type Unconfirmed = Budget["unconfirmed"];

function bodyOf({ file, dropsFrontmatter }: Found, group: AnyGroup): [start: number, end: number] {
  const start = (dropsFrontmatter || group.dropsFrontmatter ? frontmatterOf(file)?.bodyStart : 0) ?? 0;
  if (!group.trims) return [start, Math.max(start, (group.trimsEnd ? file.text.trimEnd() : file.text).length)];
  const first = file.text.length - file.text.slice(start).trimStart().length;
  return [first, Math.max(first, file.text.trimEnd().length)];
}

function runsOf(file: TextFile, start: number, end: number, group: AnyGroup): Run[] {
  const text = file.text.slice(start, end);
  let next = start;
  return (group.foldsLineEnds ? text.split(/\r(?=\n)/) : [text]).map((part) => {
    const run = { text: part, file, start: next };
    next += part.length + 1;
    return run;
  });
}

function contentOf(found: Found, group: AnyGroup, inlined: readonly Inlined[]): Run[] {
  const { file } = found;
  let [from, end] = bodyOf(found, group);
  const runs = inlined.flatMap(({ span, file: other }) => {
    if (span[0] < from) return [];
    const before = runsOf(file, from, span[0], group);
    from = span[1];
    const importedAt = file.placeAt(span[0]);
    return [...before, ...runsOf(other, 0, other.text.length, group).map((run) => ({ ...run, importedAt }))];
  });
  return [...runs, ...runsOf(file, from, end, group)];
}

/** A file in its wrapper, after its own cap. */
function prepare(start: Start, group: AnyGroup, found: Found, unconfirmed: Unconfirmed): Loaded & { piece?: Piece } {
  const { file, trigger } = found;
  const { tokens = 0, before, after, label: labelOf } = group.wrapper ?? {};
  const label = labelOf?.(file.path, start) ?? "";
  const cap = given(group.fileCap, start);
  return shared(start, group, ["file", file.path, label, cap?.limit, trigger?.when], () => {
    const refusal = group.refuses?.(file, start);
    if (refusal) return { passedOver: [refusal] };
    const { inlined = [], ...rest } = group.inlines?.(file, start) ?? {};
    const lead = filler(before === undefined ? 0 : before + label.length);
    const runs = [...lead, ...contentOf(found, group, inlined), ...filler(after)];
    const piece = { file, whole: runs, runs, cuts: new Map(), wrapperTokens: tokens + countTokens(label), trigger };
    if (!cap || (trigger && cap.sparesOnDemand)) return { ...rest, piece };
    const { pieces, budget } = applyCap([piece], cap, { name: "one file", covers: "file", unconfirmed });
    return { ...rest, piece: pieces[0], budgets: [budget] };
  });
}

/** `when` is the trigger of the whole group, where it has one. */
function load(start: Start, group: AnyGroup, search: Search, unconfirmed: Unconfirmed, when?: Trigger): Loaded {
  const { found = [], ...rest } = search;
  const prepared = found.map((each) => prepare(start, group, { ...each, trigger: each.trigger ?? when }, unconfirmed));
  const pieces = prepared.flatMap(({ piece }) => piece ?? []);
  const sharing = pieces.filter(({ trigger }) => trigger?.when === when?.when);
  const declared = given(group.sharedCap, start);
  const cap = declared?.needsSeveralFiles && sharing.length < 2 ? undefined : declared;
  const key = sharing.flatMap(({ file, runs }) => [file.path, runs[0]?.text.length]);
  const about = { name: group.name ?? "instruction files", covers: "files", unconfirmed } as const;
  const capped = cap && shared(start, group, ["files", cap.limit, ...key], () => applyCap(sharing, cap, about));
  const sources = pieces.flatMap((uncut) => {
    const after = capped?.pieces[sharing.indexOf(uncut)];
    // An uncut piece is this start folder's own, whose wrapper may differ.
    const piece = after?.cuts.size ? after : uncut;
    return shared(start, piece, [], () => sourcesOf(start.context, piece));
  });
  return merged([{ sources }, rest, ...prepared, { budgets: capped ? [capped.budget] : [] }]);
}

/** Loads the first of these groups that finds a file. */
export function loadFiles(start: Start, groups: readonly FileGroup[], unconfirmed: Unconfirmed): Loaded {
  const searches = groups.map((group) => findFiles(start, group));
  const { index, passedOver } = firstFound(start, searches, (position) => groups[position]?.isBorrowed);
  const [group, search] = [groups[Math.max(0, index)], searches[Math.max(0, index)]];
  return merged([group && search ? load(start, group, search, unconfirmed) : {}, { passedOver }]);
}

export function loadNested(start: Start, group: FileGroup<Lookup>, unconfirmed: Unconfirmed, top: string): Loaded {
  const { context } = start;
  const folders = shared(start, group, ["folders"], () => foldersHolding(context, group.places));
  const loadFolder = (folder: string): Loaded => {
    const trigger = folderTrigger(context.tree, folder);
    if (arrival(context, trigger).trigger && !context.isOwn(folder)) return {};
    const search = mergedSearch(group.places.map((lookup) => lookIn(start, group, lookup, folder)));
    return load(start, group, withoutRepeats(start, group, search), unconfirmed, trigger);
  };
  return merged(
    folders
      .filter((folder) => folder !== top && isWithin(folder, top))
      .map((folder) => shared(start, group, ["folder", folder], () => loadFolder(folder))),
  );
}
