import { groupBy, sum, unique } from "../../base/collections.ts";
import { basename, dirname, resolve } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { FoundSkills, Limit, Skill, SkillSearch, Skills, Start } from "./declaration.ts";
import { headWithin, MEASURES } from "./measures.ts";
import { foldersOf, given, shared } from "./start.ts";

/** A skill with what is left of its description. */
interface Entry extends Skill {
  marker?: string;
  cut?: { budget: Budget; amount: number };
}

type ListingCap = Limit & { builtin?: number; perEntry?: number };

/** The name and description, read line by line. A skill without a name has its folder's. */
export function looseSkill(file: TextFile): Skill {
  const fields = looseFields(file);
  const description = fields.get("description");
  const name = fields.get("name")?.text ?? basename(dirname(file.path));
  return { file, name, description: description?.text ?? "", line: description?.at.line };
}

export function describedSkill(file: TextFile): Skill | PassedOver {
  const skill = looseSkill(file);
  if (skill.description !== "" || uncheckedFields(file).length) return skill;
  const remedy = { text: "Add a description to the frontmatter at the top of the file." };
  return { path: file.path, reason: "invalid", because: "it has no description", remedy };
}

function capDescription(skill: Skill, { descriptionCap: cap }: Skills, unconfirmed?: string): Entry {
  if (!cap) return skill;
  const measure = MEASURES[cap.unit];
  const wanted = measure.sizeOf(skill.description);
  if (wanted <= cap.limit) return skill;
  const description = headWithin(skill.description, cap.limit - (cap.reserve ?? 0), measure);
  const spent = measure.sizeOf(description);
  const budget = budgetOf({
    name: "one description",
    covers: "description",
    unit: measure.unit,
    limit: cap.limit,
    claims: [{ path: skill.file.path, wanted, spent }],
    raisedBy: cap.raisedBy,
    unconfirmed: cap.unconfirmed ?? unconfirmed,
  });
  return { ...skill, description, marker: cap.marker, cut: { budget, amount: wanted - spent } };
}

function capListing(
  entries: readonly Entry[],
  cap: ListingCap,
  textOf: (entry: Entry) => string,
  unconfirmed?: string,
): { entries: Entry[]; budget: Budget } {
  const { unit, sizeOf } = MEASURES[cap.unit];
  const { limit, raisedBy, builtin = 0, perEntry = 0 } = cap;
  const sized = entries.map((entry) => {
    const bare = { ...entry, description: "", marker: "" };
    return { entry, bare, wanted: sizeOf(textOf(entry)) + perEntry, least: sizeOf(textOf(bare)) + perEntry };
  });
  let left = limit - builtin - sum(sized, ({ least }) => least);
  const served = sized.map((each) => {
    const spent = each.wanted - each.least <= left ? each.wanted : each.least;
    left -= spent - each.least;
    return { ...each, spent };
  });
  const claims = [
    ...(builtin ? [{ wanted: builtin, spent: builtin }] : []),
    ...served.map(({ entry, wanted, spent }) => ({ path: entry.file.path, wanted, spent })),
  ];
  const about = { name: "the skill listing", covers: "listing", unconfirmed: cap.unconfirmed ?? unconfirmed } as const;
  const budget = budgetOf({ ...about, unit, limit, claims, raisedBy });
  return {
    budget,
    entries: served.map(({ entry, bare, wanted, spent }) =>
      spent === wanted ? entry : { ...bare, cut: { budget, amount: wanted - spent } },
    ),
  };
}

function namesake({ context: { tree } }: Start, { file, name }: Skill, first: Skill): PassedOver {
  const by = first.file.path;
  const because = `${tree.show(by)} has the same name`;
  const passed = { path: file.path, reason: "shadowed", by, because } as const;
  // Repositories copy a skill into each agent's folder.
  const isCopy = basename(dirname(file.path)) === basename(dirname(by));
  return isCopy
    ? { ...passed, isNormal: true }
    : { ...passed, remedy: { text: `Give it another name than "${name}".` } };
}

function search(start: Start, skills: SkillSearch, roots: readonly string[]): FoundSkills {
  const { tree } = start.context;
  const { maxDepth, entersSkills = false, read = describedSkill } = skills;
  const enters = (name: string, path: string): boolean => skills.enters?.(name, path, start) ?? true;
  const paths = unique(roots.flatMap((root) => findSkillFiles(tree, root, { maxDepth, entersSkills, enters })));
  const files = readAll(tree, paths);
  const results = files.map((file) => shared(start, skills, ["read", file.path], () => read(file, start)));
  return {
    skills: results.filter((result) => "file" in result),
    passedOver: results.filter((result) => "reason" in result),
    unchecked: files.flatMap((file) => uncheckedFields(file)),
  };
}

function list(start: Start, skills: Skills, valid: readonly Skill[], cap?: ListingCap, unconfirmed?: string): Loaded {
  const { entry: format } = skills;
  const namesakes = [...groupBy(valid, ({ name }) => name).values()];
  const textOf = (entry: Entry): string => {
    const description = entry.description + (entry.marker ?? "");
    return format?.({ ...entry, description }, start) ?? (description ? `${entry.name}: ${description}` : entry.name);
  };
  const described = namesakes.flatMap(([first]) => (first.unlisted ? [] : capDescription(first, skills, unconfirmed)));
  const listing = cap && capListing(described, cap, textOf, unconfirmed);
  const sources = (listing?.entries ?? described).map((entry) => {
    const { file, name, line, cut, description } = entry;
    const wrapperTokens = skills.entryTokens;
    return listedSource(file, {
      name,
      line,
      cut,
      text: textOf(entry),
      descriptionChars: description.length,
      wrapperTokens,
    });
  });
  const { listingTokens } = skills;
  return {
    sources: sources.length && listingTokens ? [builtinSource("skill listing", listingTokens), ...sources] : sources,
    budgets: [...(listing ? [listing.budget] : []), ...described.flatMap(({ cut }) => cut?.budget ?? [])],
    passedOver: [
      ...namesakes.flatMap(([first]) => first.unlisted ?? []),
      ...namesakes.flatMap(([first, ...others]) => others.map((other) => namesake(start, other, first))),
    ],
  };
}

function findSkills(start: Start, skills: Skills): FoundSkills {
  if ("find" in skills) return skills.find(start);
  const roots = given(skills.roots, start)
    .flatMap((root) => foldersOf(root.in, start).flatMap((folder) => root.paths.map((path) => resolve(folder, path))))
    .filter((path) => start.context.tree.isFolder(path));
  return shared(start, skills, ["search", ...roots], () => search(start, skills, roots));
}

export function loadSkills(start: Start, skills: Skills, unconfirmed?: string): Loaded {
  const found = findSkills(start, skills);
  const cap = given(skills.listingCap, start);
  return shared(start, found, [cap?.limit], () => merged([found, list(start, skills, found.skills, cap, unconfirmed)]));
}
