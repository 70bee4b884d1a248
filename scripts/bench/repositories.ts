import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { prose } from "./prose.ts";

export interface Shape {
  packages: number;
  skills: number;
  sourceFiles: number;
  /** Of each package's instructions. */
  packageBytes?: number;
  /** Claude Code's rules, each for some paths. */
  scopedRules?: number;
  /** Skills whose description needs quotes, which `--fix` adds. */
  brokenSkills?: number;
  /** Rules that our config turns off. */
  rulesOff?: readonly string[];
}

export const SMALL: Shape = { packages: 0, skills: 5, sourceFiles: 100 };
export const MONOREPO: Shape = { packages: 35, skills: 50, sourceFiles: 10_000 };
export const TENFOLD: Shape = { packages: 350, skills: 500, sourceFiles: 100_000 };
/** Each package's files are over Codex's limit, by more than the root file can make up. */
export const overLimit = (shape: Shape): Shape => ({ ...shape, packageBytes: 34_000 });

export const withRules = (scopedRules: number): Shape => ({
  packages: 100,
  skills: 5,
  sourceFiles: 1000,
  packageBytes: 2000,
  scopedRules,
});
/** Hundreds of mended skills would bring warnings about size, and `--fix` makes no fix that brings one. */
export const withFixes = (brokenSkills: number): Shape => ({
  ...SMALL,
  brokenSkills,
  rulesOff: ["base-prompt-size", "near-limit"],
});

function filesOf({
  packages,
  skills,
  sourceFiles,
  packageBytes = 12_000,
  scopedRules = 0,
  brokenSkills = 0,
  rulesOff,
}: Shape): Map<string, string> {
  const files = new Map([
    [".gitignore", "node_modules\ndist\n*.log\n"],
    ["AGENTS.md", prose(packages ? 12_000 : 4000, 0)],
    ["CLAUDE.md", "@AGENTS.md\n"],
    ["opencode.json", '{ "model": "anthropic/claude-sonnet-4-6" }\n'],
    [".claude/settings.json", '{ "effortLevel": "medium" }\n'],
    [".codex/config.toml", 'model_reasoning_effort = "medium"\n'],
  ]);
  const rules = rulesOff && Object.fromEntries(rulesOff.map((id) => [id, "off"]));
  if (rules) files.set("agent-budget.config.json", JSON.stringify({ rules }));
  for (let index = 1; index <= packages; index++) {
    files.set(`packages/p${index}/AGENTS.md`, prose(packageBytes, index));
    files.set(`packages/p${index}/CLAUDE.md`, "@AGENTS.md\n");
  }
  for (let index = 1; index <= skills; index++) {
    const frontmatter = `---\nname: skill-${index}\ndescription: Use it for job ${index}, when a task calls for that job.\n---\n`;
    files.set(`.agents/skills/skill-${index}/SKILL.md`, frontmatter + prose(2000, 1000 + index));
  }
  for (let index = 1; index <= scopedRules; index++) {
    const paths = [`packages/p${1 + (index % packages)}/src/**/*.ts`, `**/d${index}/*.test.ts`];
    files.set(
      `.claude/rules/rule-${index}.md`,
      `---\npaths:\n${paths.map((path) => `  - "${path}"\n`).join("")}---\n${prose(600, 5000 + index)}`,
    );
  }
  for (let index = 1; index <= brokenSkills; index++) {
    const frontmatter = `---\nname: job-${index}\ndescription: Closes issue #${index}\n---\n`;
    files.set(`.agents/skills/job-${index}/SKILL.md`, frontmatter + prose(600, 9000 + index));
  }
  for (let index = 0; index < sourceFiles; index++) {
    const folder = packages ? `packages/p${1 + (Math.floor(index / 10) % packages)}/` : "";
    files.set(`${folder}src/d${Math.floor(index / 10)}/f${index}.ts`, `export const value = ${index};\n`);
  }
  return files;
}

export function writeRepository(folder: string, shape: Shape, more: Readonly<Record<string, string>> = {}): void {
  for (const [name, text] of [...filesOf(shape), ...Object.entries(more)]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  // A junction needs no privilege on Windows, and is a plain link elsewhere.
  symlinkSync(join(folder, ".agents/skills"), join(folder, ".claude/skills"), "junction");
}

export function commitAll(folder: string): void {
  const settings = ["user.name=Benchmark", "user.email=benchmark@example.com", "commit.gpgsign=false", "gc.auto=0"];
  const git = (...args: string[]): unknown =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: folder });
  git("init", "-q");
  git("add", "-A");
  git("commit", "-q", "-m", "Start");
  // Packed, as a clone is.
  git("repack", "-adq");
}

/** A committed repository, with one line added to the root file since. */
export function generateRepository(folder: string, shape: Shape): void {
  writeRepository(folder, shape);
  commitAll(folder);
  appendFileSync(join(folder, "AGENTS.md"), "- Ask before you add a dependency.\n");
}
