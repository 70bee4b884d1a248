import type { Dice } from "./dice.ts";
import { type Files, instructionFile, markdown, nestedFolders, type Repository, skills } from "./files.ts";

const PERSONAL = "home/.pi/agent";

function settings(dice: Dice): string {
  const model = dice.pick(["claude-sonnet-4-6", "claude-opus-4-7", "claude-opus-5", "claude-sonnet-5-5"]);
  return JSON.stringify({
    ...(dice.chance(40) && { defaultProvider: "anthropic", defaultModel: model }),
    ...dice.settings(35, {
      defaultThinkingLevel: ["off", "low", "high"],
      defaultTools: [["+grep"], ["-write", "+ls"], ["read", "bash"], ["edit", "find"]],
      skills: [["../.claude/skills"], ["!zq-a*"], ["!zq-*", "+skills/zq-m001x"], ["~/.claude/skills", "!zq-z*"]],
    }),
  });
}

function servers(dice: Dice, folders: readonly string[]): Files {
  const files: Files = {};
  // A direct server makes Pi wait, and the lines of the others would then depend on which has connected.
  const exposures = dice.pick([
    ["direct", "direct", "hidden"],
    ["codemode", "deferred", "hidden"],
  ]);
  for (const [index, folder] of dice.some(35, folders).entries()) {
    files[`repo/${index}.tools.json`] = { tools: dice.between(1, 30), description: dice.between(20, 900) };
    const server = {
      command: "node",
      args: ["/lab/mcp-stub.mjs", `{root}/repo/${index}.tools.json`],
      exposure: dice.pick(exposures),
      ...dice.settings(20, { enabled: [true, false], description: ["Looks up orders."], timeout: [30, "30"] }),
    };
    files[`${folder}/mcp.json`] = JSON.stringify({ mcpServers: { [dice.pick(["db", "my-docs"])]: server } });
  }
  return files;
}

export function piRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const cwd = dice.chance(50) ? "repo" : dice.pick(folders);
  const own = [...new Set(["repo/.pi", `${cwd}/.pi`, PERSONAL])];
  const files: Files = {};
  for (const folder of [...folders, PERSONAL]) {
    const others = dice.some(20, ["AGENTS.override.md", "CLAUDE.md", "CLAUDE.MD", "agents.md"]);
    for (const name of [...dice.some(65, ["AGENTS.md"]), ...others]) {
      Object.assign(files, instructionFile(dice, `${folder}/${name}`, markdown(dice, dice.pick([4, 12, 900]))));
    }
  }
  for (const folder of own) {
    for (const name of dice.some(25, ["SYSTEM.md", "APPEND_SYSTEM.md"])) {
      Object.assign(files, instructionFile(dice, `${folder}/${name}`));
    }
    if (dice.chance(45)) files[`${folder}/settings.json`] = settings(dice);
  }
  const shared = [...folders, "home"].flatMap((folder) => [`${folder}/.agents`, `${folder}/.claude`]);
  const roots = [`${cwd}/.pi`, ...dice.some(40, [...own, ...shared])].map((folder) => `${folder}/skills`);
  if (dice.chance(30)) files[`${dice.pick(roots)}/.gitignore`] = dice.pick(["group/\n", "zq-m*\n!zq-m00*\n"]);
  return {
    cwd,
    git: dice.pick([["repo"], ["repo"], ["repo"], [], [...new Set(["repo", dice.pick(folders)])]]),
    files: { ...files, ...skills(dice, roots, 60), ...servers(dice, own) },
  };
}
