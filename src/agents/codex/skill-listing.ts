import { cached, oncePer, sum, unique } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import { type CodexConfig, countAt, trustCaveat } from "./config.ts";
import { BUNDLED_SKILLS, type Model, SIZES, SKILL_LIMITS } from "./data.ts";
import type { ActivePlugin } from "./plugins.ts";
import { costOf } from "./skill-budget.ts";
import { chooseLayout, type Entry, type Layout, lineText, type Row, spentBy } from "./skill-layout.ts";
import { type SkillRoot, skillRoots } from "./skill-roots.ts";
import { findSkills, isDisabled, type Skill } from "./skills.ts";

const CAP_MARKER = "...";

interface OwnEntry extends Entry {
  skill: Skill;
  /** The description's code points, after its own cap. */
  points: string[];
  cap?: Budget;
}

interface BundledEntry extends Entry {
  skill?: undefined;
  descriptionTokens: number;
}

function ownEntry(skill: Skill, isDescribed: boolean): OwnEntry {
  const limit = SKILL_LIMITS.descriptionLength;
  const all = isDescribed ? [...skill.description] : [];
  const isCapped = all.length > limit;
  const points = isCapped ? [...all.slice(0, limit - CAP_MARKER.length), ...CAP_MARKER] : all;
  const claims = [{ path: skill.file.path, wanted: all.length, spent: limit - CAP_MARKER.length }];
  return {
    skill,
    name: skill.name,
    root: skill.root.realPath,
    location: skill.location,
    points,
    cap: isCapped
      ? budgetOf({ name: "a skill's description", covers: "description", unit: "character", limit, claims })
      : undefined,
    descriptionBytes: points.map((point) => Buffer.byteLength(point)),
  };
}

function bundledEntries(
  context: AgentContext,
  config: CodexConfig,
  root: string,
  isDescribed: boolean,
): BundledEntry[] {
  if (config.get("skills", "bundled", "enabled")?.boolean === false) return [];
  return BUNDLED_SKILLS.map((skill) => ({
    ...skill,
    root,
    location: `${skill.name}/SKILL.md`,
    descriptionBytes: Array<number>(isDescribed ? skill.descriptionBytes : 0).fill(1),
  })).filter(({ name, location }) => !isDisabled(context, config, name, child(root, location)));
}

function sourceOf({ skill, points, cap }: OwnEntry, row: Row<Entry>, budget: Budget): Source {
  const { grant, path } = row;
  const ownPoints = points.slice(0, Math.min(grant ?? 0, cap?.claims[0]?.spent ?? Infinity));
  const source = listedSource(skill.file, {
    name: skill.name,
    text: grant === undefined ? "" : lineText(skill.name, points.slice(0, grant).join(""), path),
    descriptionChars: ownPoints.join("").length,
    line: skill.line,
    cut:
      grant === points.length
        ? cap && { budget: cap, amount: cap.wanted - ownPoints.length }
        : { budget, amount: costOf(row) - spentBy(row) },
  });
  return skill.root.plugin ? { ...source, plugin: skill.root.plugin } : source;
}

/** All that is Codex's own: the frame, the table of roots and the bundled skills. */
function ownTokens({ table, rows }: Layout<OwnEntry | BundledEntry>, model: Model): number {
  const frame = table.length ? SIZES.skillsFrame + countTokens(table.join("")) : SIZES.absoluteSkillsFrame;
  const bundled = sum(rows, ({ entry, path, grant, descriptionBytes }) => {
    if (entry.skill || grant === undefined) return 0;
    const share = grant && grant / descriptionBytes.length;
    return countTokens(lineText(entry.name, "", path)) + Math.round(entry.descriptionTokens * share);
  });
  return frame + (model.skillsGuide ?? 0) + bundled;
}

function buildListing(
  context: AgentContext,
  config: CodexConfig,
  roots: SkillRoot[],
  plugins: readonly ActivePlugin[],
  model: Model,
  limit: number,
): Loaded {
  const { skills, ...found } = findSkills(context, config, roots, plugins);
  const isDescribed = config.get("features", "omit_skill_descriptions")?.boolean === false;
  const entries = [
    ...roots.flatMap(({ scope, realPath }) =>
      scope === "bundled" ? bundledEntries(context, config, realPath, isDescribed) : [],
    ),
    ...skills.map((skill) => ownEntry(skill, isDescribed)),
  ];
  if (entries.length === 0) return found;

  const rootPaths = unique([...roots, ...skills.map(({ root }) => root)].map(({ realPath }) => realPath));
  const layout = chooseLayout(entries, rootPaths, limit);
  const { tableCost, rows } = layout;
  const name = "skills.max_context_tokens";
  const target = config.targetOf(...name.split("."));
  const budget = budgetOf({
    name: "the skill listing",
    covers: "listing",
    unit: "token",
    limit,
    claims: [
      ...(tableCost ? [{ wanted: tableCost, spent: tableCost }] : []),
      ...rows.map((row) => ({ path: row.entry.skill?.file.path, wanted: costOf(row), spent: spentBy(row) })),
    ],
    raisedBy: { name, target, max: SKILL_LIMITS.maxBudget, caveat: trustCaveat(context, target) },
  });
  const listed = rows.flatMap((row) => (row.entry.skill ? sourceOf(row.entry, row, budget) : []));
  const frame = builtinSource("skill listing and bundled skills", ownTokens(layout, model));
  return { ...found, sources: [frame, ...listed], budgets: [budget] };
}

const listingsOf = oncePer((_: AgentContext) => new Map<string, Loaded>());

export function listSkills(
  context: AgentContext,
  config: CodexConfig,
  plugins: readonly ActivePlugin[],
  model: Model,
  window: number,
): Loaded {
  if (config.get("skills", "include_instructions")?.boolean === false) return {};
  const chosen = countAt(config, "skills", "max_context_tokens");
  const limit = chosen
    ? Math.min(chosen, SKILL_LIMITS.maxBudget)
    : Math.max(1, Math.floor((window * SKILL_LIMITS.percentOfWindow) / 100));
  const roots = skillRoots(context, config, plugins);
  // Most start folders of a monorepo have the same roots and config, and so the same listing.
  const key = JSON.stringify([roots, config.identity]);
  return cached(listingsOf(context), key, () => buildListing(context, config, roots, plugins, model, limit));
}
