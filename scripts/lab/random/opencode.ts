import type { Dice } from "./dice.ts";
import { type Files, instructionFile, markdown, nestedFolders, type Repository, skills } from "./files.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const GLOBAL_FILES = ["home/.config/opencode/AGENTS.md", "home/.claude/CLAUDE.md"];
const NOTES = ["repo/docs/style.md", "repo/docs/deep/api.md", "repo/.cursor/rules/web.mdc", "home/notes/mine.md"];
const AGENT_FRONTMATTER = [
  "mode: subagent\n",
  "mode: primary\n",
  "hidden: true\n",
  "disable: true\n",
  "tools:\n  write: false\n",
  "permission:\n  bash: deny\n",
  "note: use when: asked\n",
  'color: "#22aa66"\n',
];

function config(dice: Dice): string {
  const text = JSON.stringify(
    dice.settings(30, {
      model: ["anthropic/claude-sonnet-4-6", "anthropic/claude-haiku-4-5", "anthropic/claude-opus-4-7"],
      instructions: [
        ["docs/*.md"],
        ["docs/**/*.md", "AGENTS.md"],
        [".cursor/rules/*.mdc", "missing.md"],
        ["~/notes/*.md", "./docs/style.md"],
        ["**/CLAUDE.md"],
        ["docs/{style,other}.md"],
      ],
      tools: [{ write: false }, { webfetch: false, todowrite: false }, { "g*": false, grep: true }],
      permission: [{ bash: "deny" }, { skill: { "zq-a*": "deny" } }, { task: { explore: "deny" } }, { edit: "ask" }],
      skills: [{ paths: ["extra"] }, ["~/extra"]],
      agent: [{ general: { disable: true } }, { build: { tools: { bash: false } } }, { helper: { mode: "subagent" } }],
    }),
    null,
    2,
  );
  return dice.chance(25) ? `// Shared settings\n${text}\n` : text;
}

function agents(dice: Dice, folder: string): Files {
  const files = dice.some(30, ["agent/review.md", "agents/docs.md", "agents/team/release.md"]).map((name) => {
    const description = `description: Looks after ${"one part of the work, ".repeat(dice.between(1, 20))}alone\n`;
    return [`${folder}/${name}`, markdown(dice, 3, `---\n${description}${dice.pick(AGENT_FRONTMATTER)}---\n`)];
  });
  return Object.fromEntries(files);
}

export function openCodeRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const cwd = dice.chance(50) ? "repo" : dice.pick(folders);
  const lib = `${cwd}/lib`;
  const reads = dice.some(50, [`${lib}/one.ts`, `${folders.at(-1)}/two.js`]);
  const instructions = [
    ...[...folders, lib].flatMap((folder) => dice.some(40, NAMES).map((name) => `${folder}/${name}`)),
    ...dice.some(30, GLOBAL_FILES),
    ...dice.some(70, NOTES),
  ];
  const files: Files = Object.assign(
    agents(dice, `${dice.pick(folders)}/.opencode`),
    ...instructions.map((file) => instructionFile(dice, file)),
  );
  const layers = ["home/.config/opencode/opencode.json", `${cwd}/opencode.jsonc`, "repo/.opencode/opencode.json"];
  for (const file of ["repo/opencode.json", ...dice.some(35, layers)]) files[file] = config(dice);
  for (const file of reads) files[file] = "export {};\n";
  const others = ["repo/.claude/skills", `${cwd}/.agents/skills`, "home/.claude/skills", `${cwd}/extra`, "home/extra"];
  const roots = [`repo/.opencode/${dice.pick(["skill", "skills"])}`, ...dice.some(40, others)];
  return { cwd, ...(reads.length > 0 && { reads }), files: { ...files, ...skills(dice, roots, 40) } };
}
