import type { Dice } from "./dice.ts";
import {
  type Files,
  instructionFile,
  markdown,
  markdownOfSize,
  near,
  nestedFolders,
  type Repository,
  skills,
} from "./files.ts";

const toml = (settings: Record<string, unknown>): string =>
  Object.entries(settings)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");

function config(dice: Dice, budget: number): string {
  return toml({
    ...(budget !== 32_768 && { project_doc_max_bytes: budget }),
    ...dice.settings(50, { "features.omit_skill_descriptions": [false] }),
    ...dice.settings(22, {
      model: ["gpt-5.5", "gpt-6-sol", "gpt-5.6-luna", "gpt-6.2-sol", "local-coder"],
      model_context_window: [32_000, 128_000, 2_000_000],
      model_reasoning_effort: ["low", "high", "xhigh"],
      project_doc_fallback_filenames: [["CLAUDE.md"], ["TEAM.md", "CLAUDE.md"]],
      developer_instructions: ["Answer in short sentences."],
      sandbox_mode: ["read-only", "workspace-write", "danger-full-access"],
      "skills.max_context_tokens": [150, 900, 20_000],
      "skills.bundled.enabled": [false],
    }),
  });
}

export function codexRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const budget = dice.pick([32_768, 32_768, dice.between(1500, 9000)]);
  const trust = dice.pick(["", "", "trusted", "trusted", "trusted", "untrusted"]);
  const projects = trust && `[projects."{root}/repo"]\ntrust_level = "${trust}"\n`;
  const files: Files = { "home/.codex/config.toml": config(dice, budget) + projects };
  const share = Math.floor(near(dice, budget) / dice.between(1, folders.length));
  for (const folder of folders) {
    for (const name of [
      ...dice.some(85, ["AGENTS.md"]),
      ...dice.some(20, ["AGENTS.override.md", "CLAUDE.md", "TEAM.md"]),
    ]) {
      const file = `${folder}/${name}`;
      const content = dice.chance(75) ? markdownOfSize(dice, file, share, Buffer.byteLength) : markdown(dice);
      Object.assign(files, instructionFile(dice, file, content));
    }
    if (dice.chance(25)) files[`${folder}/.codex/config.toml`] = config(dice, near(dice, budget));
  }
  for (const name of dice.some(30, ["AGENTS.md", "AGENTS.override.md"])) {
    Object.assign(files, instructionFile(dice, `home/.codex/${name}`));
  }
  const roots = [...folders, "home"].flatMap((folder) => [`${folder}/.agents/skills`, `${folder}/.codex/skills`]);
  return {
    cwd: dice.chance(75) ? folders.at(-1) : dice.pick(folders),
    git: dice.pick([["repo"], ["repo"], ["repo"], ["repo"], [], [...new Set(["repo", dice.pick(folders)])]]),
    files: { ...files, ...skills(dice, ["repo/.agents/skills", ...dice.some(40, roots)], 120) },
  };
}
