import { posix } from "node:path";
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

const IMPORT_FORMS = [
  "@%",
  "@./%",
  "See @% first",
  "- @%",
  "`@%`",
  "(@%)",
  "@%#part",
  "**@%**",
  "@%.",
  "> @%",
  "见 @%",
];
const SCOPES = [
  'paths:\n  - "**/*.ts"',
  "paths: lib/**, docs/**",
  'paths: ["lib/*.{ts,js}"]',
  "paths: **/*.ts",
  'paths: "*.ts"',
  "paths:\n  - packages/**\n  - '!**/*.ts'",
  'paths: "**"',
  "paths: []",
  "paths: ./lib/**",
  "paths: lib/",
  "paths:",
  "globs: lib/**",
  "description: use when: asked\npaths: lib/**",
];
const MEMORY_FILE = "home/.claude/projects/-case-repo/memory/MEMORY.md";

/** A file and the chain of files that it imports. */
function withImports(dice: Dice, file: string, depth: number, opening = ""): Files {
  const content = markdown(dice, undefined, opening);
  if (depth === 0) return instructionFile(dice, file, content);
  const folder = dice.pick([posix.dirname(file), posix.dirname(file), "repo/docs"]);
  const imported = `${folder.replace("/rules", "")}/note-${dice.between(1, 9999)}.md`;
  const form = dice.chance(50) ? "@%" : dice.pick(IMPORT_FORMS);
  const line = form.replace("%", posix.relative(posix.dirname(file), imported).replaceAll(" ", "\\ "));
  return { ...instructionFile(dice, file, [...content, `\n${line}\n`]), ...withImports(dice, imported, depth - 1) };
}

function instructions(dice: Dice, folder: string, main: string): Files {
  const others = ["AGENTS.md", ...(main === "CLAUDE.md" ? ["CLAUDE.local.md", ".claude/CLAUDE.md"] : [])];
  const names = new Set([...dice.some(75, [main]), ...dice.some(20, others)]);
  const files = [...names].map((name) => withImports(dice, `${folder}/${name}`, dice.pick([0, 0, 1, 2, 6])));
  const rules = dice.some(30, ["a.md", "b.md", "deep/c.md"]).map((name) => {
    const scope = dice.chance(75) ? `---\n${dice.pick(SCOPES)}\n---\n` : "";
    return withImports(dice, `${folder}/.claude/rules/${name}`, dice.pick([0, 0, 1]), scope);
  });
  return Object.assign({}, ...files, ...rules);
}

function settings(dice: Dice): string {
  return JSON.stringify(
    dice.settings(18, {
      model: ["claude-sonnet-4-6", "opus", "sonnet", "haiku"],
      claudeMdExcludes: [["**/rules/a.md"], ["**/packages/**"], ["**/CLAUDE.local.md", "**/note-1*"]],
      autoMemoryEnabled: [false],
      includeGitInstructions: [false],
      effortLevel: ["low", "high"],
      env: [{ CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" }, { SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000" }],
    }),
  );
}

export function claudeCodeRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const cwd = dice.chance(50) ? "repo" : dice.pick(folders);
  const main = dice.pick(["CLAUDE.md", "CLAUDE.md", "AGENTS.md"]);
  const lib = `${cwd}/lib`;
  const reads = dice.some(60, [`${lib}/one.ts`, `${folders.at(-1)}/two.js`]);
  const files: Files = Object.assign({}, ...[...folders, lib].map((folder) => instructions(dice, folder, main)));
  if (dice.chance(30)) Object.assign(files, withImports(dice, "home/.claude/CLAUDE.md", dice.between(0, 2)));
  if (dice.chance(30)) {
    files[MEMORY_FILE] = dice.chance(50)
      ? markdown(dice, dice.between(185, 215))
      : markdownOfSize(dice, MEMORY_FILE, near(dice, 25_000), (text) => text.length);
  }
  const layers = ["home/.claude/settings.json", `${cwd}/.claude/settings.json`, "repo/.claude/settings.local.json"];
  for (const file of dice.some(50, layers)) files[file] = settings(dice);
  for (const file of reads) files[file] = "export {};\n";
  const roots = ["repo", ...dice.some(40, [...folders, "home"])].map((folder) => `${folder}/.claude/skills`);
  return { cwd, ...(reads.length > 0 && { reads }), files: { ...files, ...skills(dice, roots, 70) } };
}
