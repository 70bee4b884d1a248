import { sum } from "../../src/base/collections.ts";
import { reportSession } from "../../src/commands/report.ts";
import { Session, type Setup } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { MemoryStore } from "../../src/files/memory-store.ts";
import { ancestors, child, relative, resolve, resolveWritten } from "../../src/files/paths.ts";
import type { PromptDetail, SourceDetail } from "../../src/findings/result.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import type { Mode } from "../../src/prompt/prompt.ts";
import type { Environment, Server, ToolList } from "../../src/prompt/server.ts";
import { CASE_ROOT, type Case, checkedLines, entriesOf, generatorOf, type Observation, runsOf } from "./case.ts";
import { settingDifferences } from "./replay-settings.ts";

export const TOKEN_TOLERANCE = 0.02;

/** The programs on the recording machine that some agent looks for. */
const PROGRAMS = ["node", "sh", "bash", "git", "curl", "python3", "tmux", "jq", "rg"];

export interface Replay {
  /** Where our model and the recording disagree on lines, skills, tools or settings. */
  differences: string[];
  /** The relative error of our token total. */
  error: number;
}

/** A case's servers are a stub that lists the tools in the file that its last argument names. */
function stubTools(tree: FileTree, { launch, folder, expand }: Server, env: Environment): ToolList | undefined {
  const written = launch.type === "stdio" ? launch.args.at(-1) : undefined;
  const file = written && tree.read(resolve(folder, expand?.(written, env) ?? written));
  return file ? JSON.parse(file.text) : undefined;
}

function setupOf(recorded: Case, cwd: string): Setup {
  const programs = PROGRAMS.map((name) => [`/usr/bin/${name}`, ""] as const);
  const store = new MemoryStore([...entriesOf(recorded), ...programs]);
  const root = ancestors(cwd).find((folder) => store.kindOf(child(folder, ".git"))) ?? cwd;
  const home = child(CASE_ROOT, "home");
  const tree = new FileTree(store, { root, home });
  const env = { HOME: home, PATH: "/usr/bin", ...recorded.env };
  return { tree, config: {}, env, toolsOf: (server) => stubTools(tree, server, env) };
}

function differences({ files }: Case, observed: Observation, tree: FileTree, prompt: PromptDetail): string[] {
  // Sources are matched to the case's files through links and identical copies.
  const fileOf = ({ path = "" }: SourceDetail): string => {
    const absolute = resolveWritten(path, tree.root, tree.home);
    const name = relative(CASE_ROOT, tree.realPath(absolute) ?? absolute);
    return generatorOf(files[name]).sameAs ?? name;
  };
  const sourcesOf = (file: string): SourceDetail[] =>
    prompt.sources.filter((source) => source.path && fileOf(source) === relative(CASE_ROOT, resolve(CASE_ROOT, file)));
  const listed = (file: string): SourceDetail[] => sourcesOf(file).filter((source) => source.listed);
  const found: string[] = [];
  const differ = (what: string, ours: unknown, real: unknown): number =>
    found.push(`${what}: predicted ${JSON.stringify(ours)}, real ${JSON.stringify(real)}`);

  for (const [file, real] of Object.entries(observed.files)) {
    const sources = sourcesOf(file);
    const copiesOf = (line = 0): number => sources.filter(({ sentLines = [] }) => hasLine(sentLines, line)).length;
    const sent = runsOf(checkedLines(file, files[file] ?? ""), ({ line }) => copiesOf(line) > 0);
    const ours = { sent, copies: copiesOf(sent[0]?.[0]) };
    if (JSON.stringify(ours) !== JSON.stringify(real)) differ(file, ours, real);
  }
  for (const [file, real] of Object.entries(observed.skills)) {
    // A request shows a name, not which of two files with that name put it there.
    const namesakes = Object.keys(observed.skills).filter(
      (other) => generatorOf(files[other]).skill === generatorOf(files[file]).skill,
    );
    const named = namesakes.some((other) => listed(other).length > 0);
    const description = Math.max(0, ...listed(file).map(({ descriptionChars = 0 }) => descriptionChars));
    // A prefix under 8 characters cannot be seen in a request, and a cut may end in a space or a dot.
    const isClose = real.description === 0 ? description <= 8 : Math.abs(description - real.description) <= 1;
    if (named !== real.named || !isClose) differ(file, { named, description }, real);
  }
  for (const [field, key] of [
    ["toolsNamed", "named"],
    ["toolsDescribed", "described"],
  ] as const) {
    const ours = sum(prompt.sources, (source) => source[field] ?? 0);
    const real = sum(Object.values(observed.mcp), (list) => list[key]);
    if (ours !== real) differ(`MCP ${field}`, ours, real);
  }
  return found;
}

/** Runs our model on a case in memory, and holds it against what the real agent sent. */
export function replay(recorded: Case): Replay {
  const { agent, version, observed, session, reads = [] } = recorded;
  const cwd = resolve(CASE_ROOT, recorded.cwd ?? "repo");
  const setup = setupOf(recorded, cwd);
  const mode = (session?.match(/subagent|cron/)?.[0] as Mode | undefined) ?? recorded.mode ?? "headless";
  const run = new Session({ ...setup, agents: [`${agent}@${version}`], mode });
  const isRecorded = ({ profile }: { profile?: string | null }): boolean =>
    !recorded.subagent || profile === recorded.subagent;
  const promptAfter = (files: readonly string[]): PromptDetail => {
    const paths = files.map((file) => resolve(CASE_ROOT, file));
    const prompt = reportSession(run, cwd, {}, paths).prompts.find(isRecorded);
    if (!prompt) throw new Error(`${agent} gave no prompt`);
    return prompt;
  };

  const first = promptAfter([]);
  const later = observed.afterReads ? differences(recorded, observed.afterReads, setup.tree, promptAfter(reads)) : [];
  const real = sum(Object.values(observed.tokens), (tokens) => tokens);
  const [modelled] = observed.settings
    ? run.model({ folders: [cwd], everywhere: false }).prompts.filter(isRecorded)
    : [];
  return {
    differences: [
      ...differences(recorded, observed, setup.tree, first),
      ...(modelled && observed.settings ? settingDifferences(modelled, observed.settings, TOKEN_TOLERANCE * real) : []),
      ...later.map((line) => `after reads: ${line}`),
    ],
    error: Math.abs(first.tokens.total - real) / real,
  };
}
