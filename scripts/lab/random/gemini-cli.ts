import type { Dice } from "./dice.ts";
import { type Files, instructionFile, markdown, nestedFolders, type Repository, skills } from "./files.ts";

const SUBAGENT_FRONTMATTER = [
  "",
  "",
  "tools: [read_file, glob]\n",
  "tools: [Read, Grep]\n",
  'tools: ["mcp_wiki_*"]\n',
  "tools: read_file, glob\n",
  "color: red\n",
  "max_turns: 5\n",
  'max_turns: "5"\n',
  "model: inherit\ntemperature: 0.2\n",
];

function settings(dice: Dice): Record<string, unknown> {
  return {
    // The folder tree would show the names of skills that are not listed.
    context: {
      includeDirectoryTree: false,
      ...dice.settings(25, {
        fileName: ["AGENTS.md", ["TEAM.md", "AGENTS.md"]],
        importFormat: ["flat"],
        memoryBoundaryMarkers: [[], [".git", "TEAM.md"]],
      }),
    },
    ...dice.settings(15, {
      model: [{ name: "gemini-2.5-pro" }, { name: "flash" }],
      skills: [{ enabled: false }, { disabled: ["zq-a000x", "ZQ-M001X", "skill-creator"] }],
      tools: [{ exclude: ["glob", "google_web_search"] }, { allowed: ["run_shell_command(git)"] }],
      experimental: [{ enableAgents: false }],
    }),
  };
}

/** A context file that may import a chain of others. */
export function contextFile(dice: Dice, file: string): Files {
  if (dice.chance(55)) return instructionFile(dice, file);
  const stem = file.replace(/\.md$/, "-part");
  const name = stem.slice(stem.lastIndexOf("/") + 1);
  const mention = (level: number): string =>
    dice.pick([`@./${name}${level}.md\n`, `@${name}${level}.md\n`, `See @${name}${level}.md now\n`]);
  const odd = dice.pick(["", "", "@gone.md\n", "Ask @maria\n", `\`@${name}1.md\`\n`, `@${name}1.md.\n`]);
  const depth = dice.pick([1, 1, 2, 7]);
  const files: Files = { [file]: [...markdown(dice), mention(1), odd] };
  for (let level = 1; level <= depth; level++) {
    files[`${stem}${level}.md`] = [...markdown(dice), level < depth ? mention(level + 1) : ""];
  }
  return files;
}

export function subagents(dice: Dice, folder: string, prefix: string): Files {
  const names = dice.some(50, ["one", "two", "three"]).map((name) => `zq-${prefix}-${name}`);
  return Object.fromEntries(
    names.map((skill) => [`${folder}/${skill}.md`, { skill, frontmatter: dice.pick(SUBAGENT_FRONTMATTER) }]),
  );
}

export const stubServer = (tools: string): object => ({ command: "node", args: ["/lab/mcp-stub.mjs", tools] });

export function geminiCliRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const cwd = (dice.chance(60) ? folders.at(-1) : dice.pick(folders)) as string;
  const files: Files = { "home/.gemini/trustedFolders.json": '{"{root}/repo":"TRUST_FOLDER"}\n' };
  const user = settings(dice);
  if (dice.chance(35)) {
    files["home/wiki.tools.json"] = { tools: dice.between(1, 8) };
    user.mcpServers = { wiki: { ...stubServer("{root}/home/wiki.tools.json"), trust: dice.chance(70) } };
  }
  files["home/.gemini/settings.json"] = JSON.stringify(user);
  for (const folder of [...folders, "home/.gemini"]) {
    for (const name of [...dice.some(70, ["GEMINI.md"]), ...dice.some(30, ["AGENTS.md", "TEAM.md"])]) {
      Object.assign(files, contextFile(dice, `${folder}/${name}`));
    }
  }
  for (const folder of dice.some(35, folders))
    files[`${folder}/.gemini/settings.json`] = JSON.stringify(settings(dice));
  const roots = ["repo", cwd, "home"].flatMap((folder) => [`${folder}/.gemini/skills`, `${folder}/.agents/skills`]);
  return {
    cwd,
    git: dice.pick([["repo"], ["repo"], ["repo"], [], [...new Set(["repo", dice.pick(folders)])]]),
    files: {
      ...files,
      ...skills(dice, [`${cwd}/.gemini/skills`, ...dice.some(40, roots)], 30),
      ...subagents(dice, "home/.gemini/agents", "user"),
    },
  };
}
