import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENTS } from "../../src/agents/index.ts";

type Content = string | Buffer | { link: string } | { fifo: true };
type Files = Record<string, Content>;

export interface BadInput {
  name: string;
  /** The file that a finding must name. */
  path: string;
  /** What the finding says of the limit. */
  says: RegExp;
  files(): Files;
}

export const EVERY_AGENT = AGENTS.flatMap(({ id }) => ["--agent", id]);
/** A fault elsewhere in each repository, which must still be found. */
export const BYSTANDER = "pkg/CLAUDE.md";

const TEN_MB = 10_000_000;
const LEVELS = 50_000;
const SKILL = ".agents/skills/a/SKILL.md";
const IMPORT = "docs/a.md";
const LONG_NAME = "a".repeat(200);
const JSON_CONFIGS = [
  ".claude/settings.json",
  ".mcp.json",
  ".gemini/settings.json",
  "opencode.json",
  "openclaw.json",
  ".claw.json",
  ".cursor/mcp.json",
  ".vscode/mcp.json",
  "server.json",
];
const CONFIGS = [...JSON_CONFIGS, ".codex/config.toml"];
const RULES = {
  ".claude/rules/a.md": "paths",
  ".cursor/rules/a.mdc": "globs",
  ".github/instructions/a.instructions.md": "applyTo",
};
const PROSE = ["AGENTS.md", IMPORT, SKILL];

/** What makes agents read a file. */
function around(path: string): Files {
  if (path === SKILL) return { ".claude/skills": { link: "../.agents/skills" }, "SOUL.md": "Be kind.\n" };
  if (!PROSE.includes(path))
    return { "AGENTS.md": "Be brief.\n", "CLAUDE.md": "@AGENTS.md\n", [`src/${LONG_NAME}/${LONG_NAME}`]: "" };
  return {
    "CLAUDE.md": `@${path}\n`,
    "GEMINI.md": `@${path}\n`,
    "opencode.json": JSON.stringify({ instructions: [path] }),
  };
}

function noise(length: number, first: number, range: number): Uint16Array {
  let state = 1;
  return new Uint16Array(length).map(() => {
    state = (state * 48271) % 2147483647;
    return first + (state % range);
  });
}

const randomText = (length: number, first: number, range: number): string =>
  Buffer.from(noise(length, first, range).buffer).toString("utf16le");
const frontmatter = (yaml: string): string => `---\nname: a\ndescription: Does a job.\n${yaml}\n---\nText.\n`;
const nested = (open: string, close: string, middle = ""): string =>
  open.repeat(LEVELS) + middle + close.repeat(LEVELS);

/** Puts a line where the file's format takes text. */
function holding(path: string, line: string): string {
  if (path.endsWith(".json")) return `{"registryType": ${JSON.stringify(line)}}`;
  if (path.endsWith(".toml")) return `model = ${JSON.stringify(line)}`;
  return path === SKILL ? `---\nname: a\ndescription: a${line}b\n---\n` : `a${line}b`;
}

function at(paths: readonly string[], what: string, says: RegExp, content: (path: string) => Content): BadInput[] {
  return paths.map((path) => ({
    name: `${what} in ${path}`,
    path,
    says,
    files: () => ({ ...around(path), [path]: content(path) }),
  }));
}

function fanOut(top: string, width: number, leaf: string): Files {
  const names = (level: number): string[] => Array.from({ length: width }, (_, index) => `l${level}-${index}.md`);
  const imports = (level: number): string =>
    names(level)
      .map((name) => `@${name}\n`)
      .join("");
  const below = [1, 2, 3].flatMap((level) => names(level).map((name) => [name, level < 3 ? imports(level + 1) : leaf]));
  return { [top]: imports(1), ...Object.fromEntries(below) };
}

const LINES: Record<string, () => string> = {
  "one letter": () => "a".repeat(TEN_MB),
  spaces: () => " ".repeat(TEN_MB),
  "random text": () => randomText(TEN_MB, 32, 95),
  Chinese: () => randomText(Math.floor(TEN_MB / 3), 0x4e00, 20_000),
};

const GLOBS = {
  stars: `**/${"*a".repeat(5)}b`,
  braces: `**/${"{a,a}".repeat(40)}b`,
  ranges: "{1..999}{1..999}{1..999}",
  extglobs: "**/+(a|aa)b",
};

const SLOW_MARKDOWN = {
  "nested quotes": `${">".repeat(LEVELS)} @a.md *a*`,
  "nested lists": `${"- ".repeat(LEVELS)}@a.md *a*`,
  "nested brackets": `@a.md ${nested("[", "](a)")}`,
  emphasis: `@a.md ${nested("*a **a ", " a** a*")}`,
  "many slow paragraphs": `@a.md ${"*a_ ".repeat(900)}\n\n`.repeat(200),
};

const ALIAS_BOMB = [
  "k0: &k0 [a]",
  ...Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]`),
].join("\n");
const WITH_YAML = [SKILL, ".claude/rules/a.md", ".claude/agents/a.md", ".gemini/agents/a.md", ".opencode/agents/a.md"];
const ANYWHERE = [...PROSE, ...CONFIGS, ...Object.keys(RULES), ".gitignore"];

export const BAD_INPUTS: readonly BadInput[] = [
  ...at(ANYWHERE, "a link loop", /loop/, (path) => ({ link: path.replace(/.*\//, "") })),
  ...at(ANYWHERE, "a FIFO", /not a regular file/, () => ({ fifo: true })),
  ...at(ANYWHERE, "5 million newlines", /200,000 lines/, () => "\n".repeat(5_000_000)),
  ...at(
    [...PROSE, ...CONFIGS.filter((path) => path !== "server.json")],
    "binary data",
    /binary|NUL|UTF-8|Invalid|pattern/,
    () => Buffer.from(noise(20_000, 0, 65_536).buffer),
  ),
  ...Object.entries(LINES).flatMap(([what, line]) =>
    at(
      what === "random text" ? ANYWHERE : [...PROSE, ".gitignore"],
      `a 10 MB line of ${what}`,
      /longer than|over \d/,
      (path) => holding(path, line()),
    ),
  ),
  ...at(WITH_YAML, "an alias bomb", /aliases/, () => frontmatter(ALIAS_BOMB)),
  ...at(WITH_YAML, "nested YAML", /levels/, () => frontmatter(`a: ${nested("[", "]")}`)),
  ...at(JSON_CONFIGS, "nested JSON", /levels/, () => `{"registryType": ${nested("[", "]")}}`),
  ...at([".codex/config.toml"], "nested arrays", /levels/, () => `a = ${nested("[", "]")}`),
  ...at([".codex/config.toml"], "nested keys", /levels/, () => `${"a.".repeat(LEVELS)}a = 1`),
  ...Object.entries(SLOW_MARKDOWN).flatMap(([what, text]) => at(["AGENTS.md"], what, /Markdown/, () => text)),
  ...Object.entries(GLOBS).flatMap(([what, glob]) => [
    ...Object.entries(RULES).flatMap(([path, key]) =>
      at([path], `a glob of ${what}`, /pattern/, () => `---\n${key}: "${glob}"\n---\nText.\n`),
    ),
    ...at(["opencode.json"], `a glob of ${what}`, /pattern/, () => JSON.stringify({ instructions: [glob] })),
  ]),
  ...at([".gitignore"], "a line of brackets", /pattern/, () => "[".repeat(200_000)),
  ...at([".gitignore"], "a glob of stars", /wildcards/, () => GLOBS.stars),
  ...at([".claude/settings.json"], "a glob of stars", /wildcards/, () =>
    JSON.stringify({ claudeMdExcludes: [GLOBS.stars] }),
  ),
  ...at(["AGENTS.md"], "100,000 imports", /2,000/, () =>
    Array.from({ length: 100_000 }, (_, n) => `@${n}.md`).join(" "),
  ),
  {
    name: "imports that fan out from GEMINI.md",
    path: "GEMINI.md",
    says: /1,000/,
    files: () => fanOut("GEMINI.md", 30, "Text.\n"),
  },
  {
    name: "imports that fan out to long files",
    path: "GEMINI.md",
    says: /2,000,000/,
    files: () => fanOut("GEMINI.md", 9, "Some text.\n".repeat(50_000)),
  },
  {
    name: "imports that fan out from CLAUDE.md",
    path: "CLAUDE.md",
    says: /10,000 words/,
    files: () => fanOut("CLAUDE.md", 340, "Text.\n"),
  },
  {
    name: "1,100 imports in CLAUDE.md",
    path: "CLAUDE.md",
    says: /1,000 imports/,
    files: () => {
      const names = Array.from({ length: 1100 }, (_, index) => `${index}.md`);
      const index = names.map((name) => `@${name}\n`).join("");
      return { "CLAUDE.md": index, ...Object.fromEntries(names.map((name) => [name, "Text.\n"])) };
    },
  },
  {
    name: "includes that fan out from openclaw.json",
    path: "openclaw.json",
    says: /1,000/,
    files: () =>
      Object.fromEntries(
        ["openclaw", 1, 2, 3, 4, 5].map((name, level) => [
          `${name}.json`,
          JSON.stringify(level < 5 ? { $include: Array(30).fill(`./${level + 1}.json`) } : {}),
        ]),
      ),
  },
];

export function writeBadInput(folder: string, input: BadInput): void {
  const files: Files = { ".git/HEAD": "", [BYSTANDER]: "@missing.md\n", ...input.files() };
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(path, content);
    else if ("link" in content) symlinkSync(content.link, path);
    else execFileSync("mkfifo", [path]);
  }
}
