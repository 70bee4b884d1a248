import type { Dice } from "./dice.ts";
import { type Files, instructionFile, markdown, markdownOfSize, near, type Repository, skills } from "./files.ts";

const NAMES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md"];
const SKILL_ROOTS = ["repo/.agents/skills", "home/.agents/skills", "home/.openclaw/skills"];

export function openClawRepository(dice: Dice): Repository {
  const perFile = dice.pick([20_000, 20_000, dice.between(200, 900), dice.between(1000, 9000)]);
  const files: Files = {};
  for (const name of [...dice.some(85, NAMES), ...dice.some(20, ["BOOTSTRAP.md", "TOOLS.md", "memory/today.md"])]) {
    const file = `repo/${name}`;
    const limit = name === "USER.md" ? Math.min(perFile, 4000) : perFile;
    const size = dice.pick([near(dice, limit), near(dice, limit), dice.between(limit, 2 * limit)]);
    const content = dice.chance(70) ? markdownOfSize(dice, file, size, (text) => text.length) : markdown(dice);
    Object.assign(files, instructionFile(dice, file, content));
  }
  const defaults = {
    workspace: "{root}/repo",
    model: dice.pick(["anthropic/claude-sonnet-4-6", "anthropic/claude-sonnet-4-6", "anthropic/claude-opus-4-6"]),
    ...(perFile !== 20_000 && { bootstrapMaxChars: perFile }),
    ...dice.settings(35, {
      bootstrapTotalMaxChars: [near(dice, perFile), near(dice, 2 * perFile), near(dice, 3 * perFile)],
      skipBootstrap: [true],
      thinkingDefault: ["off", "low", "high", "adaptive"],
    }),
  };
  const limits = dice.settings(25, { maxSkillsPromptChars: [900, 5000, 40_000], maxSkillsInPrompt: [5, 30] });
  files["home/.openclaw/openclaw.json"] = JSON.stringify({
    agents: { defaults },
    skills: { limits, ...dice.settings(25, { allowBundled: [["none"], ["weather", "tmux"]] }) },
    tools: dice.settings(25, { profile: ["coding", "coding", "full", "messaging"], toolSearch: [false] }),
  });
  return {
    ...(dice.chance(20) && { session: dice.pick(["agent:main:subagent:one", "agent:main:cron:one"]) }),
    ...(dice.chance(20) && { git: [] }),
    files: { ...files, ...skills(dice, ["repo/skills", ...dice.some(40, SKILL_ROOTS)], 160) },
  };
}
