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

const DOT_FOLDERS = [".factory", ".agents", ".agent"];
const OTHER_NAMES = ["CLAUDE.md", "agents.md", "Claude.md", "DESIGN.md", "design.md", ".claude/CLAUDE.md"];
const lengthOf = (text: string): number => text.length;

function settings(dice: Dice): string {
  const model = dice.pick(["gpt-5.6-sol", "gpt-5.4", "claude-opus-5", "claude-sonnet-4-6", "claude-opus-4-8"]);
  return JSON.stringify({
    sessionDefaultSettings: { model, ...dice.settings(50, { reasoningEffort: ["low", "medium", "high"] }) },
    ...dice.settings(35, {
      compactionTokenLimit: [60_000, 120_000, 400_000],
      disabledSkills: [["wiki", "zq-a001x", "zq-m002x"], ["deep-security-review"]],
    }),
  });
}

function instructions(dice: Dice, folders: readonly string[]): Files {
  const names = (): string[] => [
    ...dice.some(85, ["AGENTS.md"]),
    ...dice.some(15, [...OTHER_NAMES, ...DOT_FOLDERS.map((folder) => `${folder}/AGENTS.md`)]),
  ];
  const paths = folders.flatMap((folder) => names().map((name) => `${folder}/${name}`));
  const share = Math.floor(near(dice, 80_000) / dice.between(1, Math.max(1, paths.length))) - 41;
  const files = paths.map((file) =>
    instructionFile(dice, file, dice.chance(65) ? markdownOfSize(dice, file, share, lengthOf) : markdown(dice)),
  );
  const personal = dice.some(30, DOT_FOLDERS).map((folder) => instructionFile(dice, `home/${folder}/AGENTS.md`));
  return Object.assign({}, ...files, ...personal);
}

function droids(dice: Dice, folders: readonly string[]): Files {
  const entries = Array.from({ length: dice.pick([0, 0, 3, 14]) }, (_, index) => {
    const name = `zq-d${index}x`;
    const frontmatter = dice.pick(["", "", "model: inherit\n", "tools: Read, Grep\n", "tools: 3\n", "note: a: b\n"]);
    const file = { skill: name, description: dice.between(30, 1200), frontmatter };
    return [`${dice.pick([...folders, "home"])}/.factory/droids/${name}.md`, file];
  });
  return Object.fromEntries(entries);
}

function servers(dice: Dice, folders: readonly string[]): Files {
  const files: Files = {};
  for (const [index, folder] of dice.some(25, [...folders, "home"]).entries()) {
    files[`repo/${index}.tools.json`] = { tools: dice.between(1, 30) };
    const args = ["/lab/mcp-stub.mjs", `{root}/repo/${index}.tools.json`];
    const server = { command: "node", args, ...dice.settings(25, { disabled: [true, false], type: ["stdio"] }) };
    files[`${folder}/.factory/mcp.json`] = JSON.stringify({ mcpServers: { [dice.pick(["db", "my docs"])]: server } });
  }
  return files;
}

export function droidRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const roots = [...folders, "home"].flatMap((folder) => DOT_FOLDERS.map((name) => `${folder}/${name}/skills`));
  const read = `${folders.at(-1)}/notes.txt`;
  return {
    cwd: dice.chance(60) ? folders.at(-1) : dice.pick(folders),
    git: dice.pick([["repo"], ["repo"], ["repo"], ["repo"], [], [...new Set(["repo", dice.pick(folders)])]]),
    mode: dice.pick(["interactive", "headless"] as const),
    reads: dice.chance(40) ? [read] : undefined,
    files: {
      [read]: markdown(dice, dice.pick([5, 1200])),
      ...(dice.chance(60) && { "home/.factory/settings.json": settings(dice) }),
      ...instructions(dice, folders),
      ...skills(dice, ["repo/.factory/skills", ...dice.some(30, roots)], 80),
      ...droids(dice, folders),
      ...servers(dice, folders),
    },
  };
}
