import { unique } from "../../../base/collections.ts";
import { count } from "../../../base/words.ts";
import { isWithin } from "../../../files/paths.ts";
import type { Budget } from "../../../prompt/budget.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { PassedOver, Source } from "../../../prompt/prompt.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { builtinSource } from "../../shared/sources.ts";
import { fileProblems } from "./checks.ts";
import { WRAPPERS } from "./data.ts";
import { discover, instructionFolders } from "./discovery.ts";
import { importProblems, looksLikeImport } from "./import-checks.ts";
import { isCutShort, type Log } from "./loader.ts";
import { loadMemory } from "./memory.ts";
import { afterReads } from "./reads.ts";
import { type InstructionsInput, isOn, type Session, sessionOf } from "./session.ts";
import { measure, patternsOf } from "./sources.ts";
import { unreadFiles } from "./unread-files.ts";

export { parseClaudeFrontmatter } from "./frontmatter.ts";
export { pathsMatcher } from "./patterns.ts";

interface Instructions {
  /** In wire order, with their wrappers. MEMORY.md comes last. */
  start: Source[];
  /** The files read, what they brought in, and what still waits for its trigger. */
  onDemand: Source[];
  passedOver: PassedOver[];
  budgets: Budget[];
  problems: Problem[];
  notCounted: string[];
}

export function startFolders({ tree }: AgentContext): string[] {
  return instructionFolders(tree);
}

function uncountedImports({ tree }: Session, log: Log, loaded: ReadonlySet<string>): string[] {
  const unseen = log.mentions.filter((use) => !tree.mayLookAt(use.target) && looksLikeImport(use));
  const { length } = unique(unseen.map(({ target }) => target));
  const waiting = [...log.heldBack].filter((real) => !loaded.has(real)).length;
  return [
    ...(waiting ? [`${count(waiting, "import")} awaiting the user's approval`] : []),
    ...(length ? [`${count(length, "import")} from outside the repository`] : []),
    ...(isCutShort(log) ? ["imports past the first 1,000"] : []),
  ];
}

export function loadInstructions(context: AgentContext, input: InstructionsInput): Instructions {
  const session = sessionOf(context, input);
  // With nobody to ask for permission, a read outside the working directory is refused.
  const reads = context.reads.filter((path) => context.mode !== "headless" || isWithin(path, input.cwd));
  if (isOn(input.env("CLAUDE_CODE_DISABLE_CLAUDE_MDS"))) {
    const onDemand = afterReads(session, [], reads);
    return { start: [], onDemand, passedOver: [], budgets: [], problems: [], notCounted: [] };
  }

  const discovery = discover(session, reads);
  const { upper, nested, log } = discovery;
  const first = upper.filter((entry) => !patternsOf(entry)).map((entry) => measure(session, entry, "start"));
  const later = [...upper.filter(patternsOf), ...nested].map((entry) => measure(session, entry, "on-demand"));
  const header = first.some(({ source }) => source.text)
    ? [builtinSource("instructions header", WRAPPERS.instructions)]
    : [];
  const memory = loadMemory(session);
  const loaded = new Set([...upper, ...nested].map(({ real }) => real));
  // Every file has a limit of its own, which is worth showing only once it is in sight.
  const budgets = [...first, ...later].map(({ budget }) => budget).filter(({ wanted, limit }) => 2 * wanted > limit);
  return {
    start: [...header, ...first.map(({ source }) => source), ...memory.sources],
    onDemand: afterReads(
      session,
      later.map(({ source }) => source),
      reads,
    ),
    passedOver: unreadFiles(session, discovery, loaded),
    budgets: [...budgets, ...memory.budgets],
    problems: unique([...importProblems(session, log, loaded), ...fileProblems(session, discovery)]),
    notCounted: uncountedImports(session, log, loaded),
  };
}
