import { cached, oncePer } from "../../base/collections.ts";
import type { ConfigKey } from "../../edits/edit.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Budget, budgetOf, type Claim } from "../../prompt/budget.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { fileSource } from "../shared/sources.ts";
import { type CodexConfig, codexHome, countAt, trustCaveat } from "./config.ts";
import { DEFAULT_MAX_BYTES, SIZES } from "./data.ts";

const OWN_NAMES = ["AGENTS.override.md", "AGENTS.md"];

/** The names tried in each folder, in order. A fallback with a slash never matches. */
export function instructionNames(config: CodexConfig): string[] {
  const fallbacks = config.get("project_doc_fallback_filenames")?.strings ?? [];
  return [...new Set([...OWN_NAMES, ...fallbacks.filter((name) => /^[^/\\]+$/.test(name))])];
}

/** Whitespace as Rust knows it, which a BOM is not. */
const isBlank = (text: string): boolean => !/[^\s\u0085]|\uFEFF/.test(text);

function shadowed(hidden: readonly string[], by: string): PassedOver[] {
  const because = `${basename(by)} in the same folder is read instead`;
  // A fallback name is meant to give way.
  const remedyFor = (path: string): Remedy | undefined =>
    basename(path) === "AGENTS.md"
      ? { text: `Move what both should say into ${basename(by)}, or remove that file.` }
      : undefined;
  return hidden.map((path) => ({ path, reason: "shadowed", by, because, remedy: remedyFor(path) }));
}

function globalFile(context: AgentContext, passedOver: PassedOver[]): Source[] {
  const files = OWN_NAMES.flatMap((name) => context.tree.read(child(codexHome(context), name)) ?? []);
  const [file, ...hidden] = files.filter(({ text }) => !isBlank(text));
  if (!file) return [];
  passedOver.push(
    ...shadowed(
      hidden.map(({ path }) => path),
      file.path,
    ),
  );
  return [fileSource(file, { text: file.text.trim() })];
}

/** One file from each folder. Existence decides, not content. */
function projectFiles({ tree }: AgentContext, config: CodexConfig, passedOver: PassedOver[]): TextFile[] {
  const names = instructionNames(config);
  return config.folders.flatMap((folder) => {
    const [path, ...hidden] = names.map((name) => child(folder, name)).filter((candidate) => tree.isFile(candidate));
    if (!path) return [];
    passedOver.push(...shadowed(hidden, path));
    return tree.read(path) ?? [];
  });
}

const wholeSource = oncePer((file: TextFile) => fileSource(file));
const headsOf = oncePer((_: TextFile) => new Map<number, string>());

/** The first bytes as Codex decodes them: a split character becomes one U+FFFD. */
function headOf(file: TextFile, bytes: number): string {
  return cached(headsOf(file), bytes, () => file.bytes.toString("utf8", 0, bytes));
}

function cutSource(file: TextFile, { wanted, spent }: Claim, budget: Budget): Source {
  const text = headOf(file, spent);
  const end = file.text.startsWith(text) ? text.length : text.length - 1;
  return fileSource(file, { kept: [[0, end]], text, cut: { budget, amount: wanted - spent } });
}

/** The wrapper names the working directory only when a project file comes with it. */
export function headerTokens(context: AgentContext, { sources = [] }: Loaded, cwd: string): number {
  const sent = sources.filter(({ text }) => text !== "");
  if (sent.length === 0) return 0;
  const hasGlobal = dirname(sent[0]?.path ?? "") === codexHome(context);
  if (hasGlobal && sent.length === 1) return SIZES.instructionsWrapper;
  return SIZES.instructionsWrapper + countTokens(cwd) + (hasGlobal ? SIZES.globalSeparator : 0);
}

const UNTRUSTED = { reason: "disabled", because: "the project is marked as untrusted" } as const;

/** People write 0 for "no limit", but it turns the files off. */
function noRoom(target: ConfigKey): Omit<PassedOver, "path"> {
  const text = `Set project_doc_max_bytes to ${DEFAULT_MAX_BYTES}, the default. A limit of 0 does not mean "no limit".`;
  const remedy = { text, edits: [{ ...target, value: DEFAULT_MAX_BYTES }] };
  return { reason: "wrong-place", because: "project_doc_max_bytes is 0", remedy, isMeantForThisAgent: true };
}

export function loadInstructions(context: AgentContext, config: CodexConfig): Loaded {
  const passedOver: PassedOver[] = [];
  const sources = globalFile(context, passedOver);
  const files = projectFiles(context, config, passedOver).filter(({ text }) => !isBlank(text));
  const name = "project_doc_max_bytes";
  const target = config.targetOf(name);
  const limit = countAt(config, name) ?? DEFAULT_MAX_BYTES;
  if (config.trust === "untrusted" || limit === 0) {
    const why = config.trust === "untrusted" ? UNTRUSTED : noRoom(target);
    return { sources, passedOver: [...passedOver, ...files.map(({ path }) => ({ path, ...why }))] };
  }

  let left = limit;
  const claims = files.map((file) => {
    const wanted = file.bytes.length;
    const spent = wanted <= left ? wanted : isBlank(headOf(file, left)) ? 0 : left;
    left -= spent;
    return { path: file.path, wanted, spent };
  });
  const raisedBy = { name, target, caveat: trustCaveat(context, target) };
  const budget = budgetOf({ name: "instruction files", covers: "files", unit: "byte", limit, claims, raisedBy });
  for (const [index, claim] of claims.entries()) {
    const file = files[index] as TextFile;
    sources.push(claim.spent === claim.wanted ? wholeSource(file) : cutSource(file, claim, budget));
  }
  return { sources, passedOver, budgets: [budget] };
}
