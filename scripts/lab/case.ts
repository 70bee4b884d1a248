import { createHash } from "node:crypto";
import type { MemoryEntry } from "../../src/files/memory-store.ts";
import { resolve } from "../../src/files/paths.ts";
import type { LineRange } from "../../src/files/text-file.ts";
import type { Mode } from "../../src/prompt/prompt.ts";
import type { Thinking } from "../../src/prompt/settings.ts";

/** A case always sits here, because some budgets charge for the length of absolute paths. */
export const CASE_ROOT = "/case";

const FILLER = {
  en: "keep changes small and run the tests before each commit",
  zh: "提交之前先运行测试并且保持每次修改足够小",
  emoji: "ship it 🚀 test it 🧪 then celebrate 🎉 together",
};

/** Generated text is unique to its file and line, so a request shows which of it arrived. */
export interface Generator {
  lines?: number;
  prefix?: string;
  script?: keyof typeof FILLER;
  eol?: string;
  /** The name in a SKILL.md. */
  skill?: string;
  frontmatter?: string;
  /** The number of tools in an MCP tool list. */
  tools?: number;
  /** The length of the skill's or each tool's description. */
  description?: number;
  symlink?: string;
  sameAs?: string;
}

export type FileSpec = string | Generator | (string | Generator)[];

/** What one request held. */
export interface Observation {
  tokens: { prose: number; tools: number };
  files: Record<string, { sent: LineRange[]; copies: number }>;
  skills: Record<string, { named: boolean; description: number }>;
  mcp: Record<string, { named: number; described: number }>;
}

/** What the first request asked for. */
export interface SentSettings {
  model: string;
  thinking: Thinking;
  /** Absent where it has no breakpoint. Those in the tools and the system prompt are given by the tokens up to them. */
  cache?: { lifetimeSeconds: number; breakpoints: number[] };
}

/** A small repository and home folder, and how an agent is started there. docs/accuracy.md describes the keys. */
export interface Setup {
  agent: string;
  version: string;
  about: string;
  files: Record<string, FileSpec>;
  cwd?: string;
  git?: string[];
  env?: Record<string, string>;
  mode?: Mode;
  session?: string;
  /** In subagent mode, the subagent that Claude Code starts. */
  subagent?: string;
  reads?: string[];
  /** Whose API OpenClaw's model is behind. */
  provider?: "anthropic" | "openai";
  /** More arguments for Codex. */
  args?: string[];
}

/** A setup, and what the real agent sent there. */
export interface Case extends Setup {
  observed: Observation & { settings?: SentSettings; afterReads?: Observation };
}

export function generatorOf(spec: FileSpec | undefined): Generator {
  return typeof spec === "object" && !Array.isArray(spec) ? spec : {};
}

const tagOf = (file: string): string => createHash("sha1").update(file).digest("hex").slice(0, 5);

function descriptionOf(file: string, length: number): string {
  let text = "";
  for (let word = 1; text.length < length; word++) text += `d${tagOf(file)}w${word} helps with one job `;
  return `${text.slice(0, length - 1)}.`;
}

export function toolsOf(
  file: string,
  { tools = 0, description = 200 }: Generator,
): { name: string; description: string }[] {
  return Array.from({ length: tools }, (_, index) => ({
    name: `t${tagOf(file)}_${index + 1}_job`,
    description: descriptionOf(`${file}#${index}`, description),
    inputSchema: {
      type: "object",
      properties: { query: { type: "string", description: "What to look for" } },
      required: ["query"],
    },
  }));
}

export function textOf(file: string, spec: FileSpec): string {
  let count = 0;
  const render = (part: string | Generator): string => {
    if (typeof part === "string") return part;
    if (part.tools) return `${JSON.stringify({ tools: toolsOf(file, part) }, null, 2)}\n`;
    if (part.skill) {
      const description =
        part.description === 0 ? "" : `description: ${descriptionOf(file, part.description ?? 120)}\n`;
      return `---\nname: ${part.skill}\n${description}${part.frontmatter ?? ""}---\n${render({ lines: part.lines ?? 3 })}`;
    }
    const line = (): string =>
      `${part.prefix ?? "- "}${tagOf(file)}L${++count} ${FILLER[part.script ?? "en"]};${part.eol ?? "\n"}`;
    return Array.from({ length: part.lines ?? 0 }, line).join("");
  };
  return [spec].flat().map(render).join("");
}

/** The case's folders, files and links by absolute path. */
export function entriesOf({ files, cwd = "repo", git = ["repo"] }: Setup): [string, MemoryEntry][] {
  const folders = ["home", "repo", cwd, ...git.map((folder) => `${folder}/.git`)];
  const contents = Object.entries(files).map(([file, spec]): [string, MemoryEntry] => {
    const { symlink, sameAs = file } = generatorOf(spec);
    return [file, symlink ? { link: symlink } : textOf(sameAs, files[sameAs] ?? "").replaceAll("{root}", CASE_ROOT)];
  });
  const entries = [...folders.map((folder): [string, MemoryEntry] => [folder, { folder: true }]), ...contents];
  return entries.map(([path, entry]) => [resolve(CASE_ROOT, path), entry]);
}

const SHORTEST_CHECKED_LINE = 24;

export interface CheckedLine {
  line: number;
  text: string;
}

/** The lines of a file that can be told apart in a request. */
export function checkedLines(file: string, spec: FileSpec): CheckedLine[] {
  const { symlink, sameAs, tools, skill } = generatorOf(spec);
  if (symlink || sameAs || tools || skill || !/\.(md|mdc|txt)$|rules$/i.test(file)) return [];
  return textOf(file, spec)
    .split("\n")
    .map((text, index) => ({ line: index + 1, text: text.trim() }))
    .filter(({ text }) => text.length >= SHORTEST_CHECKED_LINE);
}

/** The runs of checked lines that were sent. Unchecked lines do not break a run. */
export function runsOf(lines: readonly CheckedLine[], isSent: (line: CheckedLine) => boolean): LineRange[] {
  const runs: LineRange[] = [];
  let open: LineRange | undefined;
  for (const checked of lines) {
    if (!isSent(checked)) {
      open = undefined;
    } else if (open) {
      open[1] = checked.line;
    } else {
      open = [checked.line, checked.line];
      runs.push(open);
    }
  }
  return runs;
}
