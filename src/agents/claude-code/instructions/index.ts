import { joined, oncePer, unique } from "../../../base/collections.ts";
import type { Unchecked } from "../../../base/limits.ts";
import { count } from "../../../base/words.ts";
import { uncheckedPatterns } from "../../../files/glob.ts";
import { isWithin } from "../../../files/paths.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { builtinSource } from "../../shared/sources.ts";
import { fileProblems } from "./checks.ts";
import { WRAPPERS } from "./data.ts";
import { discover, instructionFolders } from "./discovery.ts";
import { uncheckedFrontmatter } from "./frontmatter.ts";
import { importProblems, looksLikeImport } from "./import-checks.ts";
import { type Entry, isCutShort, isOversized, type Log } from "./loader.ts";
import { loadMemory } from "./memory.ts";
import { splitPatterns } from "./patterns.ts";
import { afterReads } from "./reads.ts";
import { measure, patternsOf } from "./sources.ts";
import { type InstructionsInput, isOn, type Startup, startupOf } from "./startup.ts";
import { unreadFiles } from "./unread-files.ts";

export { parseClaudeFrontmatter, uncheckedFrontmatter } from "./frontmatter.ts";
export { pathsMatcher, splitPatterns } from "./patterns.ts";

const APPROVAL = "that each user approves imports from outside the start folder";

export function startFolders({ tree }: AgentContext): string[] {
  return instructionFolders(tree);
}

function uncountedImports({ tree, approval }: Startup, log: Log): string[] {
  const unseen = log.mentions.filter((use) => !tree.mayLookAt(use.target) && looksLikeImport(use));
  const { length } = unique(unseen.map(({ target }) => target));
  const waiting = approval === "missing" ? log.external.size : 0;
  return [
    ...(waiting ? [`${count(waiting, "import")} awaiting the user's approval`] : []),
    ...(length ? [`${count(length, "import")} from outside the repository`] : []),
    ...(isCutShort(log) ? ["imports past the first 1,000"] : []),
  ];
}

const uncheckedScope = oncePer((entry: Entry): Unchecked[] => {
  const { file, role } = entry;
  if (role !== "rule" || isOversized(file)) return [];
  return [...uncheckedFrontmatter(file), ...uncheckedPatterns(file, splitPatterns(patternsOf(entry) ?? []))];
});

/** The files sent at the start, with MEMORY.md last; then the files read, what they bring in, and what still waits. */
export function loadInstructions(context: AgentContext, input: InstructionsInput): Loaded {
  const startup = startupOf(context, input);
  // With nobody to ask for permission, a read outside the working directory is refused.
  const reads = context.reads.filter((path) => context.mode !== "headless" || isWithin(path, input.cwd));
  if (isOn(input.env("CLAUDE_CODE_DISABLE_CLAUDE_MDS"))) return { sources: afterReads(startup, [], reads) };

  const discovery = discover(startup, reads);
  const { upper, nested, log } = discovery;
  const first = upper.filter((entry) => !patternsOf(entry)).map((entry) => measure(startup, entry, "start"));
  const later = [...upper.filter(patternsOf), ...nested].map((entry) => measure(startup, entry, "on-demand"));
  const header = first.some(({ source }) => source.text)
    ? [builtinSource("instructions header", WRAPPERS.instructions)]
    : [];
  const loaded = new Set([...upper, ...nested].map(({ real }) => real));
  // Every file has a limit of its own, which is worth showing only once it is in sight.
  const budgets = [...first, ...later].map(({ budget }) => budget).filter(({ wanted, limit }) => 2 * wanted > limit);
  const waiting = later.map(({ source }) => source);
  const excludes = input.settings?.get("claudeMdExcludes")?.items ?? [];
  const files: Loaded = {
    sources: [...header, ...first.map(({ source }) => source)],
    passedOver: unreadFiles(startup, discovery, loaded),
    budgets,
    problems: unique([...importProblems(startup, log, loaded), ...fileProblems(startup, discovery)]),
    unchecked: [
      ...unique(log.unchecked),
      ...joined([...upper, ...nested], uncheckedScope),
      ...excludes.flatMap(({ file, string = "" }) => uncheckedPatterns(file, [string])),
    ],
    assumed: startup.approval === "assumed" && log.external.size > 0 ? [APPROVAL] : [],
    notCounted: uncountedImports(startup, log),
  };
  return merged([files, loadMemory(startup), { sources: afterReads(startup, waiting, reads) }]);
}
