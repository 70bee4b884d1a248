import type { Dice } from "./dice.ts";
import { type Files, type Repository, skills } from "./files.ts";

const MANIFESTS = [".codex-plugin", ".codex-plugin", ".codex-plugin", ".claude-plugin", ".cursor-plugin", "."];

function plugin(dice: Dice, name: string, folder: string): Files {
  const server = { command: "node", args: ["/lab/mcp-stub.mjs", "own.tools.json"], cwd: "." };
  const manifest = {
    name: dice.pick([name, name, name, `${name}-tools`, undefined]),
    ...dice.settings(25, {
      version: ["1.0.0", "1.0.0", 1],
      skills: ["./more", ["./skills", "./more"], "more", "./skills/"],
      mcpServers: [{ [`${name}-inline`]: server }],
    }),
  };
  const servers = { [dice.pick([name, "wiki"])]: server };
  return {
    [`${folder}/${dice.pick(MANIFESTS)}/plugin.json`.replace("/./", "/")]: JSON.stringify(manifest),
    [`${folder}/own.tools.json`]: { tools: dice.between(1, 5) },
    [`${folder}/skills/zq-${name}-first/SKILL.md`]: { skill: `zq-${name}-first` },
    ...(dice.chance(40) && { [`${folder}/.mcp.json`]: JSON.stringify(dice.pick([servers, { mcpServers: servers }])) }),
  };
}

export function codexWithPlugins(dice: Dice): Repository {
  const files: Files = {};
  const roots = ["repo/.agents/skills", "home/.agents/skills"];
  const settings = dice.settings(55, {
    model: ["gpt-5.5", "gpt-5.6-sol", "local-coder"],
    "features.omit_skill_descriptions": [false],
    "skills.max_context_tokens": [400, 1500],
  });
  let user = Object.entries(settings)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
  let project = "";
  for (const name of ["kit", ...dice.some(70, ["lint", "docs", "ops", "web"])]) {
    const marketplace = dice.pick(["shop", "team-marketplace"]);
    const folder = `home/.codex/plugins/cache/${marketplace}/${name}/${dice.pick(["1.0.0", "0.10.2", "local"])}`;
    Object.assign(files, plugin(dice, name, folder));
    if (dice.chance(25)) Object.assign(files, plugin(dice, `${name}old`, folder.replace(/[^/]+$/, "0.9.0")));
    roots.push(...dice.some(55, [`${folder}/skills`, `${folder}/more`]));
    const table = `[plugins."${name}@${marketplace}"]\n`;
    user += dice.pick([
      table,
      `${table}enabled = true\n`,
      `${table}enabled = true\n`,
      table,
      `${table}enabled = false\n`,
    ]);
    if (dice.chance(20)) project += `${table}enabled = ${dice.chance(50)}\n`;
  }
  if (dice.chance(60)) user += '[projects."{root}/repo"]\ntrust_level = "trusted"\n';
  return {
    files: {
      ...files,
      "home/.codex/config.toml": user,
      "repo/.codex/config.toml": project,
      ...skills(dice, roots, 60),
    },
  };
}
