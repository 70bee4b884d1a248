import { sum } from "../../base/collections.ts";
import { number } from "../../base/words.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Budget, Claim } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import { compareVersions } from "../shared/versions.ts";
import {
  bareLayout,
  describe,
  earlyLengthOf,
  entryText,
  fitEarlyListing,
  fitListing,
  fitWindow,
  fullLayout,
  type Layout,
  lengthOf,
  noteOf,
  trimmedLengthOf,
} from "./skill-budget.ts";
import {
  EARLY_RELEASE,
  hasEarlyBuiltins,
  isEarly,
  LATEST_RELEASE,
  SKILL_TOKENS,
  WINDOW_TOKENS_PER_CHARACTER,
} from "./skill-data.ts";
import { asksAboutMachine } from "./skill-gates.ts";
import { limitOf, type SkillInput } from "./skill-settings.ts";
import { findSkills, isLoaded, limitCount, type Skill } from "./skills.ts";

/** A limit on the listing's length, with the layout that it is given and the one that it leaves. */
interface Stage {
  budget: Budget;
  before: Layout;
  after: Layout;
}

const textAt = (skill: Skill, index: number, layout: Layout): string =>
  index < layout.kept ? entryText(skill, layout) : "";

function stageOf(
  skills: readonly Skill[],
  before: Layout,
  after: Layout,
  limit: Pick<Budget, "name" | "limit" | "wanted" | "raisedBy">,
): Stage {
  const claims = skills.map(
    (skill, index): Claim => ({
      path: skill.file?.path,
      wanted: textAt(skill, index, before).length,
      spent: textAt(skill, index, after).length,
    }),
  );
  return { before, after, budget: { ...limit, covers: "listing", unit: "character", claims } };
}

/** The last to act comes first. */
function stagesOf(context: AgentContext, input: SkillInput, skills: Skill[], total: number): [Stage, ...Stage[]] {
  const { limit, raisedBy } = limitOf(context, input, "maxSkillsPromptChars");
  const full = fullLayout(skills.length);
  const [wanted, fitted] = isEarly(input.version)
    ? [earlyLengthOf(skills, full), fitEarlyListing(skills, limit)]
    : [lengthOf(skills, total, full), fitListing(skills, total, limit)];
  const seesWindow = compareVersions(input.version, LATEST_RELEASE) >= 0;
  const share = seesWindow ? Math.floor(input.window / WINDOW_TOKENS_PER_CHARACTER) : Infinity;
  const caveat =
    trimmedLengthOf(skills, total, full) > share
      ? `With this context window, descriptions are still shortened once the listing passes ${number(share)} characters.`
      : undefined;
  const own = stageOf(skills, full, fitted, {
    name: "the skill listing",
    limit,
    wanted,
    raisedBy: { ...raisedBy, caveat },
  });
  if (share >= limit) return [own];
  const windowed = stageOf(skills, fitted, fitWindow(skills, total, fitted, share), {
    name: `the skill listing in a ${number(input.window)}-token context window`,
    limit: share,
    wanted: trimmedLengthOf(skills, total, fitted),
  });
  return [windowed, own];
}

function sourceOf(skill: Skill, file: TextFile, index: number, stages: readonly [Stage, ...Stage[]]): Source {
  const layout = stages[0].after;
  const text = textAt(skill, index, layout);
  const shown = text ? describe(skill, layout) : { text: "", isCut: true };
  const lostTo = ({ before, after }: Stage): boolean => textAt(skill, index, before) !== textAt(skill, index, after);
  const budget = shown.isCut ? stages.find(lostTo)?.budget : undefined;
  const amount = Math.max(1, entryText(skill, fullLayout(1)).length - text.length);
  const { name, line } = skill;
  return listedSource(file, {
    name,
    line,
    text,
    descriptionChars: shown.text.length,
    cut: budget && { budget, amount },
  });
}

function droppedSource({ name, line }: Skill, file: TextFile, budget: Budget): Source {
  const source = listedSource(file, { name, line, text: "", descriptionChars: 0, cut: { budget, amount: 1 } });
  // A file that is too big is lost whole, like an instruction file.
  if (budget.covers !== "file") return source;
  return { ...source, loss: { budget, amount: budget.wanted, lines: [[1, file.lineCount]] } };
}

const from = ({ plugin }: Skill, source: Source): Source => (plugin ? { ...source, plugin } : source);

function builtinTokens(skill: Skill, layout: Layout): number {
  if (!skill.builtin) return 0;
  const bare = countTokens(entryText(skill, bareLayout(1)));
  if (layout.form === "bare") return bare;
  const share = describe(skill, layout).text.length / skill.description.length;
  return bare + SKILL_TOKENS.descriptionTags + Math.ceil(skill.builtin.descriptionTokens * share);
}

function assumptions({ tree }: AgentContext, { version }: SkillInput, listed: readonly Skill[]): string[] {
  const model = isEarly(version) ? EARLY_RELEASE : LATEST_RELEASE;
  const assumed = version === model ? [] : [`skills as in ${model}`];
  if (tree.seesOutside || listed.length === 0) return assumed;
  if (listed.some(({ builtin }) => builtin)) assumed.push("the bundled skills of plain Linux");
  if (listed.some(({ file, gate }) => file && asksAboutMachine(gate)))
    assumed.push("that skills have what they require");
  return assumed;
}

/** The whole skills section of one agent's prompt. */
export function listSkills(context: AgentContext, input: SkillInput): Loaded {
  const { skills, budgets = [], ...found } = findSkills(context, input);
  const offered = skills.filter(isLoaded);
  const countBudget = limitCount("the skills listed", limitOf(context, input, "maxSkillsInPrompt"), offered);
  const entries = offered.filter(isLoaded);
  const stages = stagesOf(context, input, entries, offered.length);
  const layout = stages[0].after;
  const listed = entries.slice(0, layout.kept);

  const tokens =
    (noteOf(layout, offered.length)?.tokens ?? 0) +
    (listed.length && SKILL_TOKENS.frame) +
    sum(listed, (skill) => builtinTokens(skill, layout));
  const guide = hasEarlyBuiltins(input.version) ? SKILL_TOKENS.earlyGuide : SKILL_TOKENS.guide;
  return {
    ...found,
    sources: [
      ...(tokens ? [builtinSource("skill listing and bundled skills", guide + tokens)] : []),
      ...entries.flatMap((skill, index) => (skill.file ? from(skill, sourceOf(skill, skill.file, index, stages)) : [])),
      ...skills.flatMap((skill) =>
        skill.file && skill.droppedBy ? from(skill, droppedSource(skill, skill.file, skill.droppedBy)) : [],
      ),
    ],
    budgets: [...(offered.length ? [...stages.map(({ budget }) => budget).reverse(), countBudget] : []), ...budgets],
    assumed: assumptions(context, input, listed),
  };
}
