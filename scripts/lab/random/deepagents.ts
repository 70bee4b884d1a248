import type { Dice } from "./dice.ts";
import { instructionFile, markdown, nestedFolders, type Repository, skills } from "./files.ts";

const MEMORY = ["home/.deepagents/agent/AGENTS.md", "repo/.deepagents/AGENTS.md", "repo/AGENTS.md"];
const UNREAD = ["repo/CLAUDE.md", "repo/packages/AGENTS.md", "home/.deepagents/AGENTS.md", "repo/.deepagents/agent.md"];
const SKILL_ROOTS = [
  "home/.deepagents/agent/skills",
  "home/.agents/skills",
  "repo/.agents/skills",
  "home/.claude/skills",
  "repo/.claude/skills",
];
const DOLLARS = [
  "Costs are in $$.\n",
  "Match `a$` here.\n",
  "Quote it as $'a'.\n",
  "Use $HOME and $1.\n",
  "Keep $& too.\n",
];

export function deepAgentsRepository(dice: Dice): Repository {
  const files = skills(dice, ["repo/.deepagents/skills", ...dice.some(40, SKILL_ROOTS)], 60);
  for (const file of [...dice.some(75, MEMORY), ...dice.some(25, UNREAD)]) {
    const content = markdown(dice, dice.pick([4, 12, 300]), dice.some(15, DOLLARS).join(""));
    Object.assign(files, instructionFile(dice, file, content));
  }
  if (dice.chance(15)) files[`${dice.pick(SKILL_ROOTS)}/SKILL.md`] = { skill: "zq-stray" };
  const cwd = dice.pick(nestedFolders(dice));
  files[`${cwd}/notes.txt`] = "Notes.\n";
  return { cwd, ...(dice.chance(10) && { git: [] }), files };
}
