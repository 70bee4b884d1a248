import { cached } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { child, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { compareNames } from "../shared/name-order.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import type { BuiltinRow } from "./skill-builtins.ts";
import { DEPTH, EARLY_RELEASE, isEarly, LATEST_RELEASE } from "./skill-data.ts";
import { parseSkill, type SkillText } from "./skill-frontmatter.ts";
import { whyGated } from "./skill-gates.ts";
import { type BuiltinRoot, locationOf, skillRoots } from "./skill-roots.ts";
import { type SkillRoot, scanRoot } from "./skill-scan.ts";
import { type Limit, limitOf, namesIn, type SkillInput } from "./skill-settings.ts";

export interface Skill extends SkillText {
  location: string;
  plugin?: Plugin;
  /** Whether it is listed by a link in `plugin-skills`. */
  isLinked?: boolean;
  isThirdParty?: boolean;
  /** A built-in skill has none, and its description is filler of the right shape. */
  file?: TextFile;
  builtin?: { descriptionTokens: number; isAllowed: boolean };
  /** The limit that keeps it from being loaded. */
  droppedBy?: Budget;
}

type FoundSkills = Loaded & { skills: Skill[] };

/** Marks the skills whose rank, from 1, is past a limit on their number. */
export function limitCount(
  name: string,
  { limit, raisedBy }: Limit,
  skills: readonly Skill[],
  rankOf = (_: Skill, index: number): number => index + 1,
): Budget {
  const ranks = skills.map(rankOf);
  const fits = ranks.map((rank) => rank <= limit);
  const claims = skills.map(({ file }, index) => ({ path: file?.path, wanted: 1, spent: Number(fits[index]) }));
  const wanted = ranks.reduce((most, rank) => Math.max(most, rank), 0);
  const budget: Budget = { name, covers: "listing", unit: "skill", limit, wanted, claims, raisedBy };
  for (const [index, skill] of skills.entries()) if (!fits[index]) skill.droppedBy ??= budget;
  return budget;
}

export const isLoaded = ({ droppedBy }: Skill): boolean => !droppedBy;

const fillers = new Map<BuiltinRow[1], string>();

function fillerOf(shape: BuiltinRow[1]): string {
  return cached(fillers, shape, () => {
    const words = typeof shape === "number" ? [shape] : [...shape].map((digit) => Number.parseInt(digit, 36) + 1);
    return words.map((length) => "x".repeat(length)).join(" ");
  });
}

function loadBuiltins(context: AgentContext, input: SkillInput, root: BuiltinRoot): FoundSkills {
  const allowed = root.isBundled ? namesIn(input.config?.get("skills", "allowBundled")) : [];
  const most = Math.min(
    limitOf(context, input, "maxSkillsLoadedPerSource").limit,
    isEarly(input.version) ? Infinity : limitOf(context, input, "maxCandidatesPerRoot").limit,
  );
  const skills = root.rows.slice(0, most).map(([name, shape, descriptionTokens, gate = {}]): Skill => {
    return {
      name,
      description: fillerOf(shape),
      line: 1,
      gate,
      location: `${root.location}/${name}/SKILL.md`,
      builtin: { descriptionTokens, isAllowed: allowed.length === 0 || allowed.includes(name) },
    };
  });
  return { skills };
}

function sizeBudget({ limit, raisedBy }: Limit, { path, bytes }: TextFile): Budget | undefined {
  const wanted = bytes.length;
  if (wanted <= limit) return undefined;
  return {
    name: "a SKILL.md",
    covers: "file",
    unit: "byte",
    limit,
    wanted,
    claims: [{ path, wanted, spent: 0 }],
    raisedBy,
  };
}

function loadRoot(context: AgentContext, input: SkillInput, root: SkillRoot): FoundSkills {
  const { tree } = context;
  const early = isEarly(input.version);
  const size = limitOf(context, input, "maxSkillFileBytes");
  const maxSeverity = input.version === EARLY_RELEASE || input.version === LATEST_RELEASE ? undefined : "warning";
  const ranks = new Map<Skill, number>();
  const missed: PassedOver[] = [];
  const unchecked: Unchecked[] = [];
  for (const { path, listedPath, rank, obstacle } of scanRoot(tree, root, early)) {
    if (obstacle) missed.push({ path, reason: "wrong-place", isMeantForThisAgent: true, ...obstacle });
    const file = obstacle ? undefined : tree.read(path);
    if (!file) continue;
    const { unchecked: unread = [], ...text } = parseSkill(file, input.version);
    unchecked.push(...unread);
    const link = root.linkOf?.(path);
    const location = link ?? root.installedAt?.(path) ?? locationOf(context, input, listedPath);
    const origin = {
      plugin: root.plugin,
      isThirdParty: root.isThirdParty,
      isLinked: root.linkOf && link !== undefined,
    };
    if ("because" in text) missed.push({ path, reason: "invalid", maxSeverity, ...text });
    else ranks.set({ ...text, file, location, ...origin, droppedBy: sizeBudget(size, file) }, rank);
  }
  const passedOver = missed.map((each) => (root.isThirdParty ? { ...each, remedy: undefined } : each));
  const skills = [...ranks.keys()];
  if (skills.length === 0) return { skills, passedOver, unchecked };

  const shown = tree.show(root.path);
  const perSource = limitOf(context, input, "maxSkillsLoadedPerSource");
  const perFolder = early ? perSource : limitOf(context, input, "maxCandidatesPerRoot");
  const budgets = skills.flatMap(({ droppedBy }) => droppedBy ?? []);
  budgets.push(limitCount(`the folders searched in ${shown}`, perFolder, skills, (skill) => ranks.get(skill) ?? 0));
  if (!early) budgets.push(limitCount(`what is loaded from ${shown}`, perSource, skills.filter(isLoaded)));
  return { skills, passedOver, budgets, unchecked };
}

/** The workspace's skills for Claude Code that no root leads to. */
function claudeSkills({ tree }: AgentContext, workspace: string, seen: readonly string[]): PassedOver[] {
  const realPaths = new Set(seen.map((path) => tree.realPath(path)));
  return findSkillFiles(tree, child(workspace, ".claude/skills"), { maxDepth: DEPTH.early, entersSkills: false })
    .filter((path) => !realPaths.has(tree.realPath(path)))
    .map((path) => ({ path, reason: "wrong-place", because: "OpenClaw does not look in .claude/skills" }));
}

/** Among the skills of plugins, one with a link beats one without. */
function withLinksLast(skills: readonly Skill[]): Skill[] {
  const end = skills.findLastIndex(({ isLinked }) => isLinked !== undefined) + 1;
  const early = skills.slice(0, end);
  return [
    ...early.filter(({ isLinked }) => !isLinked),
    ...early.filter(({ isLinked }) => isLinked),
    ...skills.slice(end),
  ];
}

/** The skills that the model would be offered but for limits, in listing order. */
export function findSkills(context: AgentContext, input: SkillInput): FoundSkills {
  const { tree } = context;
  const roots = skillRoots(context, input).map((root) =>
    "rows" in root ? loadBuiltins(context, input, root) : loadRoot(context, input, root),
  );
  const all = withLinksLast(roots.flatMap((root) => root.skills));
  const found = merged(roots);
  const passedOver = [...found.passedOver];
  const seen = [...passedOver.map(({ path }) => path), ...all.flatMap(({ file }) => file?.path ?? [])];
  passedOver.push(...claudeSkills(context, input.workspace, seen));

  // A name is settled before gates are, so a skill that is off still hides a weaker one, and takes its place in line.
  const winners = new Map(all.filter(isLoaded).map((skill) => [skill.name, skill]));
  const skills = [...winners.values()];
  for (const [index, skill] of all.entries()) {
    const winner = winners.get(skill.name);
    if (winner === skill || !skill.file) continue;
    const by = winner?.file?.path;
    if (!winner || (skill.droppedBy && all.indexOf(winner) < index)) {
      skills.push(skill);
    } else if (!by || tree.realPath(by) !== tree.realPath(skill.file.path)) {
      const because = `${by ? tree.show(by) : "a built-in skill"} has the same name and takes precedence`;
      // A copy loses nothing, and a workspace's skill that hides one from elsewhere is an override.
      const isOverride = by && isWithin(by, input.workspace) && !isWithin(skill.file.path, input.workspace);
      const isHarmless = isOverride || skill.isThirdParty || winner.file?.text === skill.file.text;
      const remedy = isHarmless ? undefined : { text: "Give it a name of its own, or remove it." };
      passedOver.push({ path: skill.file.path, reason: "shadowed", because, by, remedy });
    }
  }

  const offered = skills.filter((skill) => {
    const because = whyGated(context, input, { name: skill.name, gate: skill.gate, isBuiltin: !skill.file });
    if (because && skill.file) passedOver.push({ path: skill.file.path, reason: "disabled", because });
    return !because && skill.builtin?.isAllowed !== false;
  });
  if (!isEarly(input.version)) offered.sort((a, b) => compareNames(a.name, b.name));
  // A limit that drops only skills which would not be listed anyway costs nothing.
  const budgets = found.budgets.filter(
    (budget) => budget.wanted <= budget.limit || offered.some(({ droppedBy }) => droppedBy === budget),
  );
  const settled = passedOver.map((each): PassedOver => (each.remedy ? each : { ...each, isNormal: true }));
  return { ...found, skills: offered, passedOver: settled, budgets };
}
