import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, child, dirname, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { PassedOver, Source, Trigger } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { FileGroup, Quirk, Start } from "../declared/declaration.ts";
import { foldersHolding } from "../declared/find-files.ts";
import { foldersOf, shared } from "../declared/start.ts";
import type { AgentContext } from "../shared/agent.ts";
import { readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { fileSource, listedSource } from "../shared/sources.ts";
import { folderTrigger } from "../shared/triggers.ts";
import { configOf } from "./config.ts";
import { DOT_FOLDERS, INSTRUCTION_NAMES, LIMITS, SIZES } from "./data.ts";
import { readSkill, skillFiles } from "./skills.ts";

type Names = readonly (readonly string[])[];
type Found = Loaded & { files: TextFile[] };

const placesIn = (folder: string): string[] => [folder, ...DOT_FOLDERS.map((name) => child(folder, name))];

function whyUnread(tree: FileTree, { path }: TextFile, first: TextFile | undefined): PassedOver | undefined {
  if (tree.isLink(path) || tree.isLink(dirname(path))) {
    const link = tree.isLink(path) ? "it" : "its folder";
    const remedy = { text: "Put the real file here, and make the other one the link." };
    const because = `${link} is a symbolic link, which is not followed`;
    return { path, reason: "wrong-place", because, remedy, isMeantForThisAgent: true };
  }
  const remedy = { text: "Keep only one of the two." };
  const because = `${tree.show(first?.path ?? "")} is read in its place`;
  return first && { path, reason: "shadowed", by: first.path, because, remedy };
}

function lookIn(start: Start, place: string, names: Names): Found {
  const { tree } = start.context;
  return shared(start, names, [place], () => {
    // By the listing, since a disk that ignores case has a file under each spelling.
    const present = new Set(tree.list(place).map(({ name }) => name));
    const passedOver: PassedOver[] = [];
    const files = names.flatMap((spellings) => {
      let first: TextFile | undefined;
      const paths = spellings.filter((name) => present.has(name)).map((name) => child(place, name));
      for (const file of readAll(tree, paths)) {
        const unread = whyUnread(tree, file, first);
        if (unread) passedOver.push(unread);
        else first = file;
      }
      return first ?? [];
    });
    return { files, passedOver };
  });
}

function lookInAll(start: Start, places: readonly string[], names: Names): Found {
  const found = places.map((place) => lookIn(start, place, names));
  return { passedOver: merged(found).passedOver, files: found.flatMap(({ files }) => files) };
}

/** Nearest first, so the root's files and the personal ones are the first to be cut. */
export function startFiles(name: string, names: Names): FileGroup {
  const find = (start: Start): Found => {
    const { home } = start.context.tree;
    const folders = foldersOf("cwd-to-git-root", start).filter((folder) => folder !== home);
    return lookInAll(start, [...folders.flatMap(placesIn), ...placesIn(home).slice(1)], names);
  };
  const { files: limit, reserve, least, tags } = LIMITS;
  return {
    name,
    places: [{ find }],
    trimsEnd: true,
    wrapper: { tokens: SIZES.fileTags, after: tags, label: (path) => path },
    sharedCap: { limit, unit: "utf16", cut: { keeps: "head", reserve, least }, notice: { tokens: SIZES.cutNotice } },
  };
}

/** After a read, no spelling hides another. */
const LATER_NAMES = INSTRUCTION_NAMES.flat().map((name) => [name]);

const LOOKUP = {
  names: INSTRUCTION_NAMES.flat().flatMap((name) => placesIn(".").map((place) => `${place}/${name}`.slice(2))),
};

export const instructionFolders = oncePer((context: AgentContext): string[] => foldersHolding(context, [LOOKUP]));

/** A file that does not fit beside others comes with a later read. Only one that is too large alone is lost. */
function laterFile(file: TextFile, trigger?: Trigger): Loaded {
  const [limit, wanted] = [LIMITS.oneFind, file.text.length];
  const claims = [{ path: file.path, wanted, spent: wanted > limit ? 0 : wanted }];
  const name = "an instruction file below the start folder";
  const budget = budgetOf({ name, covers: "file", unit: "character", limit, claims });
  const rest =
    wanted > limit
      ? { kept: [], cut: { budget, amount: wanted } }
      : { wrapperTokens: SIZES.fileTags + countTokens(file.path) };
  return { sources: [fileSource(file, { load: "on-demand", trigger, ...rest })], budgets: [budget] };
}

/** Unlike at the start, no link may lead out of the folder of skills. */
function laterSkills(tree: FileTree, folder: string, known: Set<string | undefined>): Source[] {
  const roots = DOT_FOLDERS.map((name) => child(folder, `${name}/skills`)).filter((root) => !tree.isLink(root));
  const paths = roots.flatMap((root) =>
    skillFiles(tree, root).filter((path) => isWithin(tree.realPath(path) ?? path, tree.realPath(root) ?? root)),
  );
  return readAll(tree, paths)
    .map(readSkill)
    .flatMap(({ file, name, description, line, unlisted }) => {
      if (unlisted || known.has(name)) return [];
      known.add(name);
      const text = `- ${name}: ${description}`;
      return listedSource(file, { load: "on-demand", name, text, line, descriptionChars: description.length });
    });
}

/** What each read has brought from the folders between the git root and the file, and what could still come. */
export const loadLater: Quirk = (start, earlier) => {
  const { context, cwd } = start;
  const { tree } = context;
  const [top = cwd] = foldersOf("git-root", start);
  const seen = new Set(earlier.sources.filter(({ status }) => status === "full").map(({ file }) => file));
  const skills = new Set(earlier.sources.filter(({ kind }) => kind === "skill").map(({ name }) => name));
  for (const name of configOf(start).disabledSkills) skills.add(name);
  const parts: Loaded[] = [];
  for (const read of context.reads.filter((path) => isWithin(path, top))) {
    const folders = ancestors(dirname(read), top).reverse().slice(1);
    let left: number = LIMITS.oneFind;
    for (const file of lookInAll(start, folders.flatMap(placesIn), LATER_NAMES).files) {
      if (seen.has(file) || file.text.length > left) continue;
      left -= file.text.length;
      seen.add(file);
      parts.push(laterFile(file));
    }
    parts.push({ sources: folders.flatMap((folder) => laterSkills(tree, folder, skills)) });
  }
  for (const folder of instructionFolders(context)) {
    if (folder === cwd || !isWithin(folder, cwd) || !context.isOwn(folder)) continue;
    const { files, passedOver } = lookInAll(start, placesIn(folder), LATER_NAMES);
    const waiting = (file: TextFile): Loaded =>
      shared(start, loadLater, [file.path], () => laterFile(file, folderTrigger(tree, folder)));
    parts.push({ passedOver }, ...files.filter((file) => !seen.has(file)).map(waiting));
  }
  return merged(parts);
};
