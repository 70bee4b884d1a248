import { posix } from "node:path";
import { type FileSpec, type Generator, type Setup, textOf } from "../case.ts";
import type { Dice } from "./dice.ts";

export type Files = Setup["files"];
export type Repository = Omit<Setup, "agent" | "version" | "about">;
type Parts = (string | Generator)[];

const SCRIPTS = ["en", "en", "zh", "emoji"] as const;
const PREFIXES = ["- ", "- ", "", "1. ", "## ", "> ", "Never skip: ", "禁止 ", "  * ", "\t"];
const FRAMES = [
  ["<!--\n", "-->\n"],
  ["```sh\n", "```\n"],
  ["<details>\n", "</details>\n"],
  ["\n\n\n", "\n\n\n"],
];

/** A Markdown file of about `lines` lines, in any script and with any line ending. */
export function markdown(dice: Dice, lines = dice.between(2, 12), opening = ""): Parts {
  const eol = dice.pick(["\n", "\n", "\r\n"]);
  const count = dice.between(1, 4);
  const blocks = Array.from({ length: count }, (): Parts => {
    const [before = "", after = ""] = dice.chance(25) ? dice.pick(FRAMES) : [];
    const block = { lines: Math.ceil(lines / count), prefix: dice.pick(PREFIXES), script: dice.pick(SCRIPTS), eol };
    return [before, block, `${after}\n`];
  });
  const parts = [dice.chance(15) ? "\uFEFF" : "", opening, ...blocks.flat()].filter(Boolean);
  return parts.map((part) => (typeof part === "string" ? part.replaceAll("\n", eol) : part));
}

/** A Markdown file whose size, by `measure`, is `size` to the unit. */
export function markdownOfSize(dice: Dice, file: string, size: number, measure: (text: string) => number): Parts {
  let lines = Math.floor(size / 50);
  let parts = markdown(dice, lines);
  const missing = (): number => size - measure(textOf(file, parts));
  while (lines > 0 && missing() < 0) {
    lines = Math.floor(lines * 0.9);
    parts = markdown(dice, lines);
  }
  // Padding goes first, in lines too short to be checked, so that a cut falls among lines that are.
  return ["".padEnd(missing(), "so on and so forth\n").replace(/.$/, "\n"), ...parts];
}

/** A number on or just beside a limit. */
export const near = (dice: Dice, limit: number): number => limit + dice.pick([-70, -1, 0, 1, 2, 70, 900]);

/** An instruction file that is sometimes blank, or a link to a file elsewhere. */
export function instructionFile(dice: Dice, file: string, content: FileSpec = markdown(dice)): Files {
  if (dice.chance(7)) return { [file]: dice.pick(["", " \n\n", "\uFEFF", { symlink: "missing.md" }]) };
  if (!dice.chance(10)) return { [file]: content };
  const target = `${dice.pick(["repo/docs", "repo/docs", "shared"])}/${file.replaceAll("/", "-")}`;
  return { [file]: { symlink: posix.relative(posix.dirname(file), target) }, [target]: content };
}

const ODD_FRONTMATTER = [
  "disable-model-invocation: true\n",
  'disable-model-invocation: "true"\n',
  "disable-model-invocation: yes\n",
  "user-invocable: false\n",
  "argument-hint: [file] [mode]\n",
  "argument-hint: [file]\n",
  "note: use when: asked\n",
  "allowed-tools: Bash(git:*), Read\n",
  "when_to_use: whenever a release is due\n",
  "metadata:\n  tags: [a, b]\n",
  "metadata:\n\ttabbed: true\n",
  "license: MIT\nlicense: ISC\n",
  "# a comment\n\n",
  "globs: *.ts\n",
  "author: @someone\n",
  "version: 1.0\n",
  'title: "never closed\n',
];

function oddDescription(dice: Dice, name: string): string {
  return dice.pick([
    `${name.slice(3)} 号技能${"用于检查发布说明".repeat(dice.between(2, 60))}`,
    `Job ${name.slice(3)} ${"ships 🚀 and tests 🧪 ".repeat(dice.between(2, 30))}well`,
    `Job ${name.slice(3)} does this: one thing and then another`,
  ]);
}

/** Skills spread over `roots`: a few, or enough to overflow a listing. */
export function skills(dice: Dice, roots: readonly string[], many: number): Files {
  const count = dice.pick([0, 4, 10, 16, dice.between(20, many), many]);
  const longest = dice.pick([150, 400, 1100, 1700]);
  const files: Files = {};
  for (let index = 0; index < count; index++) {
    const name = `zq-${dice.pick(["a", "m", "z"])}${String(index).padStart(3, "0")}x`;
    const skill: Generator = { skill: name, description: dice.between(30, longest) };
    if (dice.chance(25)) skill.frontmatter = dice.pick(ODD_FRONTMATTER);
    else if (dice.chance(4)) skill.description = 0;
    else if (dice.chance(12)) {
      Object.assign(skill, { description: 0, frontmatter: `description: ${oddDescription(dice, name)}\n` });
    }
    const folder = `${dice.pick(roots)}/${dice.chance(8) ? "group/" : ""}${name}`;
    const real = dice.chance(5) ? `repo/vendor/${name}` : folder;
    if (real !== folder) files[folder] = { symlink: posix.relative(posix.dirname(folder), real) };
    files[`${real}/SKILL.md`] = skill;
  }
  return files;
}

/** The repository's root and a few folders, each inside the one before. */
export function nestedFolders(dice: Dice): string[] {
  const names = dice.some(50, ["packages", dice.pick(["api", "my app", "服务"]), "src"]);
  return ["repo", ...names.map((_, index) => ["repo", ...names.slice(0, index + 1)].join("/"))];
}
