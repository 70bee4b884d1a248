import { cached, oncePer, sum } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import { type CodexConfig, codexHome, countAt, trustCaveat } from "./config.ts";
import { BUNDLED_SKILLS, type Model, SIZES, SKILL_LIMITS } from "./data.ts";
import { costOf, fitListing, type Grant, type Line } from "./skill-budget.ts";
import { findSkills, type Skill, type SkillRoot, skillRoots } from "./skills.ts";

export interface SkillListing {
  sources: Source[];
  passedOver: PassedOver[];
  budgets: Budget[];
}

const NO_LISTING: SkillListing = { sources: [], passedOver: [], budgets: [] };
const CAP_MARKER = "...";

function lineText(name: string, description: string, location: string): string {
  return `- ${name}: ${description && `${description} `}(file: ${location})`;
}

interface Entry extends Line {
  skill: Skill;
  location: string;
  /** The description's code points, after its own cap. */
  points: string[];
  cap?: Budget;
}

function entryOf(skill: Skill, location: string, isDescribed: boolean): Entry {
  const limit = SKILL_LIMITS.descriptionLength;
  const all = isDescribed ? [...skill.description] : [];
  const isCapped = all.length > limit;
  const points = isCapped ? [...all.slice(0, limit - CAP_MARKER.length), ...CAP_MARKER] : all;
  const claims = [{ path: skill.file.path, wanted: all.length, spent: limit - CAP_MARKER.length }];
  return {
    skill,
    location,
    points,
    cap: isCapped
      ? budgetOf({ name: "a skill's description", covers: "description", unit: "character", limit, claims })
      : undefined,
    bareBytes: Buffer.byteLength(lineText(skill.name, "", location)),
    descriptionBytes: points.map((point) => Buffer.byteLength(point)),
  };
}

function sourceOf(entry: Entry, grant: Grant, budget: Budget): Source {
  const { skill, location, points, cap } = entry;
  const ownPoints = points.slice(0, Math.min(grant ?? 0, cap?.claims[0]?.spent ?? Infinity));
  const lostToBudget = costOf(entry) - (grant === undefined ? 0 : costOf(entry, grant));
  return listedSource(skill.file, {
    name: skill.name,
    text: grant === undefined ? "" : `${lineText(skill.name, points.slice(0, grant).join(""), location)}\n`,
    descriptionChars: ownPoints.join("").length,
    line: skill.line,
    cut:
      grant === points.length
        ? cap && { budget: cap, amount: cap.wanted - ownPoints.length }
        : { budget, amount: lostToBudget },
  });
}

function buildListing(
  context: AgentContext,
  config: CodexConfig,
  roots: SkillRoot[],
  model: Model,
  limit: number,
): SkillListing {
  const { skills, passedOver } = findSkills(context, config, roots);
  const isDescribed = config.get("features", "omit_skill_descriptions")?.boolean === false;
  const bundled = config.get("skills", "bundled", "enabled")?.boolean === false ? [] : BUNDLED_SKILLS;
  if (skills.length + bundled.length === 0) return { ...NO_LISTING, passedOver };

  const usedRoots = roots.map(({ path }) => path).filter((path) => skills.some(({ root }) => root.path === path));
  if (bundled.length) usedRoots.unshift(child(codexHome(context), "skills/.system"));
  const bundledLines = bundled.map((skill) => {
    const text = lineText(skill.name, "", `r0/${skill.name}/SKILL.md`);
    return {
      ...skill,
      text,
      bareBytes: text.length,
      descriptionBytes: Array<number>(isDescribed ? skill.descriptionBytes : 0).fill(1),
    };
  });
  const entries = skills.map((skill) =>
    entryOf(skill, `r${usedRoots.indexOf(skill.root.path)}/${skill.location}`, isDescribed),
  );
  const lines = [...bundledLines, ...entries];
  const grants = fitListing(lines, limit);

  const target = config.targetOf("skills", "max_context_tokens");
  const setAt = config.get(...target.key)?.place;
  const budget = budgetOf({
    name: "the skill listing",
    covers: "listing",
    unit: "token",
    limit,
    claims: lines.map((line, index) => ({
      path: "skill" in line ? line.skill.file.path : undefined,
      wanted: costOf(line),
      spent: grants[index] === undefined ? 0 : costOf(line, grants[index]),
    })),
    knob: {
      name: "skills.max_context_tokens",
      target,
      setAt,
      max: SKILL_LIMITS.maxBudget,
      caveat: trustCaveat(context, target),
    },
  });

  const bundledTokens = sum(bundledLines.entries(), ([index, { text, descriptionTokens, descriptionBytes }]) => {
    const grant = grants[index];
    return grant === undefined
      ? 0
      : countTokens(text) + Math.round((descriptionTokens * grant) / (descriptionBytes.length || 1));
  });
  const frameTokens =
    SIZES.skillsFrame + (model.skillsGuide ?? 0) + sum(usedRoots, (path) => SIZES.skillRoot + countTokens(path));
  const listed = entries.map((entry, index) => sourceOf(entry, grants[bundled.length + index], budget));
  return {
    sources: [builtinSource("skill listing and bundled skills", frameTokens + bundledTokens), ...listed],
    passedOver,
    budgets: [budget],
  };
}

const listingsOf = oncePer((_: AgentContext) => new Map<string, SkillListing>());

export function listSkills(context: AgentContext, config: CodexConfig, model: Model, window: number): SkillListing {
  if (config.get("skills", "include_instructions")?.boolean === false) return NO_LISTING;
  const chosen = countAt(config, "skills", "max_context_tokens");
  const limit = chosen
    ? Math.min(chosen, SKILL_LIMITS.maxBudget)
    : Math.floor((window * SKILL_LIMITS.percentOfWindow) / 100);
  const roots = skillRoots(context, config);
  // Most start folders of a monorepo have the same roots and config, and so the same listing.
  const key = JSON.stringify([roots, config.top?.path, config.trust]);
  return cached(listingsOf(context), key, () => buildListing(context, config, roots, model, limit));
}
