import { oncePer, unique } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { uncheckedPatterns } from "../../files/glob.ts";
import { ancestors, child, dirname, isWithin } from "../../files/paths.ts";
import { foldersNamed } from "../../files/search.ts";
import type { Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { arrival, folderTrigger } from "../shared/triggers.ts";
import { configDir } from "./config.ts";
import { BUNDLED_SKILLS, type BundledSkill, PLUGIN_SKILL, SIZES, WORKFLOW_SKILL } from "./data.ts";
import { pathsMatcher, splitPatterns, uncheckedFrontmatter } from "./instructions/index.ts";
import { note } from "./layout.ts";
import { misplacedSkills } from "./misplaced-skills.ts";
import { packedSkills, pluginSkills } from "./plugins/skills.ts";
import { oncePerPaths, type Setup } from "./setup.ts";
import { fitListing } from "./skill-budget.ts";
import { entryOf, entrySource } from "./skill-entry.ts";
import { descriptionProblems } from "./skill-text.ts";
import { findSkills, type Skill, skillsIn, whyHidden } from "./skills.ts";

function patternsOf({ kind, fields }: Skill): string[] {
  const written = kind === "skill" ? fields?.get("paths") : undefined;
  return written?.strings ?? (written?.string ? [written.string] : []);
}

/** A skill with `paths` waits for a file that matches. */
function scopeOf(skill: Skill): Trigger | undefined {
  const patterns = patternsOf(skill);
  if (patterns.every((pattern) => pattern === "**")) return undefined;
  return {
    when: `a file that matches ${list(patterns, 3, "or")} is read`,
    matches: pathsMatcher(patterns, skill.project),
  };
}

function waiting(setup: Setup, skill: Skill, trigger: Trigger): Loaded {
  return {
    sources: [entrySource(entryOf(setup, skill), arrival(setup.context, trigger))],
    unchecked: [
      ...uncheckedFrontmatter(skill.file),
      ...uncheckedPatterns(skill.file, splitPatterns(patternsOf(skill))),
    ],
  };
}

function bundledSkills(setup: Setup, own: readonly Skill[]): BundledSkill[] {
  return BUNDLED_SKILLS.filter(
    ({ name }) =>
      (setup.hasBundledSkills || name === PLUGIN_SKILL) &&
      (setup.hasWorkflows || name !== WORKFLOW_SKILL) &&
      !whyHidden(setup, { name, fields: undefined }) &&
      !own.some((skill) => skill.name === name),
  );
}

/** Takes the project's `.claude` folders, nearest first. The user's own skills come before theirs. */
const skillsAt = oncePerPaths(({ context }, folders) => {
  const { tree, installed } = context;
  return findSkills(tree, [configDir(context), ...folders], installed && packedSkills(tree, installed));
});

export const hasWorkflowSkill = oncePerPaths((setup, folders): boolean => {
  const bundled = setup.allows("Skill") ? bundledSkills(setup, skillsAt(setup, folders).skills) : [];
  return bundled.some(({ name }) => name === WORKFLOW_SKILL);
});

const buildListing = oncePerPaths((setup, folders): Loaded => {
  const { context } = setup;
  const { skills, passedOver } = skillsAt(setup, folders);
  const shown = skills.filter((skill) => !whyHidden(setup, skill));
  const { skills: ofPlugins, ...lostByPlugins } = pluginSkills(setup);
  const entries = [...shown.filter((skill) => !scopeOf(skill)), ...ofPlugins].map((skill) => entryOf(setup, skill));
  const { sources, bundledTokens, budget } = fitListing(setup, entries, bundledSkills(setup, skills));
  const unlisted = skills.map((skill): Loaded => {
    const [because, scope] = [whyHidden(setup, skill), scopeOf(skill)];
    if (because) return { passedOver: [{ path: skill.file.path, reason: "disabled", because, isNormal: true }] };
    return scope ? waiting(setup, skill, scope) : { unchecked: uncheckedFrontmatter(skill.file) };
  });
  const listing: Loaded = {
    sources: [...sources, ...note(setup, "bundled skills", SIZES.skillsFrame + bundledTokens)],
    passedOver,
    budgets: [budget],
    problems: shown.flatMap(({ file }) => descriptionProblems(file)),
  };
  const misplaced = [configDir(context), ...folders].map((folder) => misplacedSkills(context.tree, folder));
  return merged([listing, lostByPlugins, ...unlisted, ...misplaced]);
});

/** Every `.claude` folder of the repository, and any in an ignored folder from which a file has been read. */
const claudeFolders = oncePer(({ tree, reads }: AgentContext): string[] =>
  unique([
    ...foldersNamed(tree, [".claude"]),
    ...reads.flatMap((path) => ancestors(dirname(path)).map((folder) => child(folder, ".claude"))),
  ]),
);

const nestedSkills = oncePerPaths((setup, [folder = ""]): Loaded[] => {
  const { tree } = setup.context;
  return skillsIn(tree, folder)
    .filter((skill) => !whyHidden(setup, skill))
    .map((skill) => waiting(setup, skill, scopeOf(skill) ?? folderTrigger(tree, dirname(folder))));
});

export function listSkills(setup: Setup, cwd: string, folders: readonly string[]): Loaded {
  if (!setup.allows("Skill")) return {};
  const below = claudeFolders(setup.context).filter((folder) => dirname(folder) !== cwd && isWithin(folder, cwd));
  return merged([buildListing(setup, folders), ...below.flatMap((folder) => nestedSkills(setup, [folder]))]);
}
