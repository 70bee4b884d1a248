import { sum } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, dirname } from "../../files/paths.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { Locations } from "./config.ts";
import { SIZES, SKILL_LIMITS } from "./data.ts";
import { substitute } from "./dollars.ts";
import { parseSkill, type Skill } from "./skill-text.ts";

/** How far down to look for skills that the library misses. */
const SEARCH_DEPTH = 4;

/** The SKILL.md files that the library opens in one source. */
function skillFiles(tree: FileTree, source: string, passedOver: PassedOver[]): string[] {
  const inFolders = tree
    .list(source)
    .map(({ name }) => child(source, `${name}/SKILL.md`))
    .filter((path) => tree.isFile(path));
  const stray = child(source, "SKILL.md");
  if (tree.isFile(stray)) {
    const because = "the JS library takes a folder with a SKILL.md of its own for a single skill";
    const remedy = { text: `Move ${tree.show(stray)} into a folder of its own.` };
    passedOver.push(...inFolders.map((path): PassedOver => ({ path, reason: "shadowed", by: stray, because, remedy })));
    return [stray];
  }
  const scan = {
    maxDepth: SEARCH_DEPTH,
    entersSkills: false,
    enters: (name: string) => !/^(?:\.|node_modules$)/.test(name),
  };
  const remedy = { text: `Move its folder directly into ${tree.show(source)}.` };
  for (const path of findSkillFiles(tree, source, scan).filter((found) => dirname(dirname(found)) !== source)) {
    passedOver.push({ path, reason: "wrong-place", because: "skills are looked for only one folder down", remedy });
  }
  return inFolders;
}

/** A later skill takes the place of an earlier one with its name. */
function findSkills(tree: FileTree, sources: readonly string[]): Loaded & { skills: Skill[] } {
  const passedOver: PassedOver[] = [];
  const paths = sources.flatMap((source) => skillFiles(tree, source, passedOver));
  const parsed = paths.flatMap((path) => tree.read(path) ?? []).map(parseSkill);
  const found = parsed.filter((each) => "file" in each);
  const dropped = parsed.flatMap((each) => ("file" in each ? [] : each));
  const byName = new Map(found.map((skill) => [skill.name, skill]));
  for (const { name, file } of found) {
    const winner = byName.get(name)?.file ?? file;
    if (winner.path === file.path) continue;
    const because = `${tree.show(winner.path)} has the same name and comes later`;
    const remedy = { text: "Rename one of the two skills, or delete one." };
    const verdict = winner.text === file.text ? { isNormal: true as const } : { remedy };
    passedOver.push({ path: file.path, reason: "shadowed", by: winner.path, because, ...verdict });
  }
  return { ...merged([...dropped, { passedOver }]), skills: [...byName.values()] };
}

function entryOf({ file, name, description, at, extras }: Skill, before: number): Loaded {
  const limit = SKILL_LIMITS.description;
  const kept = description.slice(0, limit);
  const entry = [`- **${name}**: ${kept}`, ...extras].join("\n");
  const { text, pastedTokens, problems } = substitute(entry, { before, after: SIZES.skillsGuide }, () => at);
  const claims = [{ path: file.path, wanted: description.length, spent: kept.length }];
  const budget = budgetOf({ name: "a skill's description", covers: "description", unit: "character", limit, claims });
  const source = listedSource(file, {
    name,
    text: `${text}\n\`${file.path}\``,
    wrapperTokens: SIZES.skillEntry + extras.length * SIZES.skillExtra + pastedTokens,
    descriptionChars: kept.length,
    line: at.line,
    cut: kept === description ? undefined : { budget, amount: description.length - limit },
  });
  return { sources: [source], budgets: source.loss ? [budget] : [], problems };
}

export function listSkills(tree: FileTree, { skills: sources }: Locations): Loaded {
  const pathTokens = sum(sources, countTokens);
  const header = SIZES.skillsHead + sources.length * SIZES.skillSource + pathTokens;
  const found = findSkills(tree, sources);
  return merged([
    {
      sources: [builtinSource("skills header", header + (found.skills.length ? 0 : SIZES.noSkillsNotice + pathTokens))],
    },
    found,
    ...found.skills.map((skill) => entryOf(skill, header)),
    { sources: [builtinSource("skills guide", SIZES.skillsGuide, { breakpoint: true })] },
  ]);
}
