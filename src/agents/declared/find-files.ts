// Which files a group finds, and which hide which.

import { oncePer, unique } from "../../base/collections.ts";
import { basename, child } from "../../files/paths.ts";
import { allFolders, findNamed } from "../../files/search.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { readAll } from "../shared/file-lists.ts";
import type { FileGroup, FilePlace, Lookup, Start } from "./declaration.ts";
import { type Found, findRules, mergedSearch, type Search } from "./rules.ts";
import { foldersOf, shared } from "./start.ts";

function hidden(start: Start, file: TextFile, by: TextFile, isNormal = false): PassedOver {
  const winner = start.context.tree.show(by.path);
  const text = `Copy what ${start.agent.name} needs from it into ${winner}, or keep only one of the two.`;
  return shared(start, file, [start.agent.id, by.path, isNormal], () => ({
    path: file.path,
    reason: "shadowed",
    by: by.path,
    because: `${winner} is read in its place`,
    ...(isNormal ? { isNormal } : { remedy: { text } }),
  }));
}

/** The first search that found a file. The files of the later ones are passed over. */
export function firstFound(
  start: Start,
  searches: readonly Search[],
  isNormalAt?: (index: number) => boolean | undefined,
): { index: number; passedOver: PassedOver[] } {
  const files = searches.map(({ found = [] }) => found.map(({ file }) => file));
  const index = files.findIndex(({ length }) => length > 0);
  const winners = files[index] ?? [];
  const by = winners.at(-1);
  const passedOver = files.flatMap((own, position) =>
    own.flatMap((file) => (by && !winners.includes(file) ? hidden(start, file, by, isNormalAt?.(position)) : [])),
  );
  return { index, passedOver: unique(passedOver) };
}

function firstOnly(start: Start, searches: readonly Search[]): Search {
  const { index, passedOver } = firstFound(start, searches);
  return mergedSearch([searches[index] ?? {}, { passedOver }]);
}

export function lookIn(start: Start, group: FileGroup<unknown>, lookup: Lookup, folder: string): Search {
  return shared(start, lookup, [folder], () => {
    const isPresent = ({ file }: Found): boolean => !group.trims || file.text.trim() !== "";
    if ("ruleFolders" in lookup) {
      const rules = findRules(start, lookup, folder);
      return { ...rules, found: rules.found?.filter(isPresent) };
    }
    const named = (name: string): Search => ({
      found: readAll(start.context.tree, [child(folder, name)])
        .map((file) => ({ file }))
        .filter(isPresent),
    });
    return mergedSearch(lookup.names.map((names) => firstOnly(start, [names].flat().map(named))));
  });
}

function lookAt(start: Start, group: FileGroup, place: FilePlace): Search {
  if ("find" in place) {
    const { files, ...rest } = place.find(start);
    return { ...rest, found: files.map((file) => ({ file })) };
  }
  const searches = foldersOf(place.in, start).map((folder) => lookIn(start, group, place, folder));
  return place.isFirstOnly ? firstOnly(start, searches) : mergedSearch(searches);
}

/** Leaves out the repeats that the agent sends once. */
export function withoutRepeats(start: Start, { once, trims }: FileGroup<unknown>, search: Search): Search {
  const { tree } = start.context;
  const keyOf = ({ file: { path, text }, trigger }: Found): string => {
    if (once === "text" && !trigger) return trims ? text.trim() : text;
    return (once && tree.realPath(path)) || path;
  };
  const firsts = new Map<string, Found>();
  const passedOver = [...(search.passedOver ?? [])];
  for (const found of search.found ?? []) {
    const by = firsts.get(keyOf(found))?.file.path;
    const { path } = found.file;
    if (by === undefined) firsts.set(keyOf(found), found);
    else if (by !== path) {
      passedOver.push({ path, reason: "shadowed", by, because: `it is the same as ${tree.show(by)}`, isNormal: true });
    }
  }
  return { ...search, passedOver, found: [...firsts.values()] };
}

export function findFiles(start: Start, group: FileGroup): Search {
  return withoutRepeats(start, group, mergedSearch(group.places.map((place) => lookAt(start, group, place))));
}

const holdersOf = oncePer((context: AgentContext) =>
  oncePer((lookup: Lookup): string[] => {
    const { tree } = context;
    const names = "names" in lookup ? lookup.names.flat() : lookup.ruleFolders;
    const paths =
      "names" in lookup
        ? findNamed(
            tree,
            names.map((name) => basename(name)),
          )
        : allFolders(tree);
    // `.agents/AGENTS.md` belongs to the folder above `.agents`.
    const endings = names.map((name) => `/${name}`).sort((a, b) => b.length - a.length);
    return paths.flatMap((path) => {
      const ending = endings.find((each) => path.endsWith(each));
      return ending ? path.slice(0, -ending.length) : [];
    });
  }),
);

/** The repository's folders in which these lookups would find something. */
export function foldersHolding(context: AgentContext, lookups: readonly Lookup[]): string[] {
  return unique(lookups.flatMap((lookup) => holdersOf(context)(lookup)));
}
