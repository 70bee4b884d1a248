import { cached, oncePer, unique } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { ancestors, child, dirname, isWithin } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { arrival, folderTrigger } from "../shared/editor-rules.ts";
import { configDir } from "./config.ts";
import { BUNDLED_SKILLS, type BundledSkill, PLUGIN_SKILL, SIZES, WORKFLOW_SKILL } from "./data.ts";
import { pathsMatcher } from "./instructions/index.ts";
import { misplacedSkills } from "./misplaced-skills.ts";
import { oncePerPaths, type Setup } from "./setup.ts";
import { fitListing } from "./skill-budget.ts";
import { entryOf, entrySource } from "./skill-entry.ts";
import { descriptionProblems } from "./skill-text.ts";
import { findSkills, type Skill, skillsIn, whyHidden } from "./skills.ts";

export interface SkillListing {
  /** The listing's frame and the bundled skills. */
  builtinTokens: number;
  hasWorkflowSkill: boolean;
  sources: Source[];
  onDemand: Source[];
  passedOver: PassedOver[];
  budgets: Budget[];
  problems: Problem[];
}

const NO_LISTING: SkillListing = {
  builtinTokens: 0,
  hasWorkflowSkill: false,
  sources: [],
  onDemand: [],
  passedOver: [],
  budgets: [],
  problems: [],
};

/** A skill with `paths` waits for a file that matches. */
function scopeOf({ kind, fields, project }: Skill): Trigger | undefined {
  const written = kind === "skill" ? fields?.get("paths") : undefined;
  const patterns = written?.strings ?? (written?.string ? [written.string] : []);
  if (patterns.every((pattern) => pattern === "**")) return undefined;
  return { when: `a file that matches ${list(patterns, 3, "or")} is read`, matches: pathsMatcher(patterns, project) };
}

function waiting(setup: Setup, skill: Skill, trigger: Trigger): Source {
  return entrySource(entryOf(setup, skill), arrival(setup.context, trigger));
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

const buildListing = oncePerPaths((setup, folders): SkillListing => {
  const { tree } = setup.context;
  const { skills, passedOver } = findSkills(tree, folders);
  const [listed, onDemand, problems]: [Skill[], Source[], Problem[]] = [[], [], []];
  for (const skill of skills) {
    const [because, scope] = [whyHidden(setup, skill), scopeOf(skill)];
    if (because) passedOver.push({ path: skill.file.path, reason: "disabled", because });
    else if (scope) onDemand.push(waiting(setup, skill, scope));
    else listed.push(skill);
    if (!because) problems.push(...descriptionProblems(skill.file));
  }
  const bundled = bundledSkills(setup, skills);
  const entries = listed.map((skill) => entryOf(setup, skill));
  const { sources, bundledTokens, budget } = fitListing(setup, entries, bundled);
  return {
    builtinTokens: SIZES.skillsFrame + bundledTokens,
    hasWorkflowSkill: bundled.some(({ name }) => name === WORKFLOW_SKILL),
    sources,
    onDemand,
    passedOver: [...passedOver, ...folders.flatMap((folder) => misplacedSkills(tree, folder))],
    budgets: [budget],
    problems,
  };
});

/** Every `.claude` folder of the repository, and any in an ignored folder from which a file has been read. */
const claudeFolders = oncePer(({ tree, reads }: AgentContext): string[] =>
  unique([
    ...allFolders(tree).filter((folder) => folder.endsWith("/.claude")),
    ...reads.flatMap((path) => ancestors(dirname(path)).map((folder) => child(folder, ".claude"))),
  ]),
);

const nestedOf = oncePer((_: Setup) => new Map<string, Source[]>());

function nestedSkills(setup: Setup, folder: string): Source[] {
  const { tree } = setup.context;
  return cached(nestedOf(setup), folder, () =>
    skillsIn(tree, folder)
      .filter((skill) => !whyHidden(setup, skill))
      .map((skill) => waiting(setup, skill, scopeOf(skill) ?? folderTrigger(tree, dirname(folder)))),
  );
}

/** `folders` are the project's `.claude` folders, nearest first. The user's own skills come before theirs. */
export function listSkills(setup: Setup, cwd: string, folders: readonly string[]): SkillListing {
  if (!setup.allows("Skill")) return NO_LISTING;
  const listing = buildListing(setup, [configDir(setup.context), ...folders]);
  const below = claudeFolders(setup.context).filter((folder) => dirname(folder) !== cwd && isWithin(folder, cwd));
  return { ...listing, onDemand: [...listing.onDemand, ...below.flatMap((folder) => nestedSkills(setup, folder))] };
}
