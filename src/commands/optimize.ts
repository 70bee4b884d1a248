import { sum, unique } from "../base/collections.ts";
import { suggest, UsageError } from "../base/usage-error.ts";
import { quote } from "../base/words.ts";
import type { Session } from "../engine/session.ts";
import { type Finding, isCut } from "../findings/finding.ts";
import type { FileChange } from "../findings/fix-result.ts";
import type { Optimized, Standing } from "../findings/optimize-result.ts";
import { notesOn } from "../fix/moves/notes.ts";
import { passagesOf } from "../fix/moves/pieces.ts";
import { normalHeading } from "../fix/moves/pins.ts";
import { type MovePlan, planMoves } from "../fix/moves/plan.ts";
import { defaultPlanOf } from "../fix/moves/remedy.ts";
import { skillDestinations } from "../fix/moves/skill-destinations.ts";
import { writePlan } from "../fix/moves/write.ts";
import { withTriedRemedies } from "../fix/remedies.ts";
import { sectionsOf } from "../parse/markdown-sections.ts";
import { eachLine } from "../prompt/lines.ts";
import { distinctSources } from "../prompt/totals.ts";
import { summarizePrompt } from "./describe.ts";
import { showChanges, showEdits } from "./describe-edits.ts";
import { describeMove } from "./describe-moves.ts";

export const DESTINATIONS = ["docs", "skills"] as const;

export interface OptimizeOptions {
  /** The most tokens that the repository may add to any base prompt. */
  target?: number;
  to?: (typeof DESTINATIONS)[number];
  /** Headings whose sections stay. */
  keep?: readonly string[];
  /** Absolute paths. Only the reference and explanation in these files move, though they may fit their limits. */
  trim?: readonly string[];
  write?: boolean;
}

/** A misspelt heading would let the very section move that was meant to stay. */
function checkHeadings(session: Session, keep: readonly string[]): void {
  if (keep.length === 0) return;
  const files = unique(distinctSources(session.analyze().prompts).flatMap(({ file }) => file ?? []));
  const headed = files.flatMap((file) => [...sectionsOf(file), ...passagesOf(file)]);
  const titles = unique(headed.map(({ title }) => normalHeading(title)));
  const unknown = keep.find((heading) => !titles.includes(normalHeading(heading)));
  if (unknown === undefined) return;
  const hint = suggest(normalHeading(unknown), titles);
  throw new UsageError(
    `--keep ${quote(unknown)} is not a heading in any file that an agent loads.${hint.length < 200 ? ` ${hint}` : ""}`,
  );
}

function trimmedFiles(session: Session, paths: readonly string[]): string[] {
  const { tree } = session;
  const sources = distinctSources(session.analyze().prompts);
  const loaded = new Set(sources.map(({ kind, path }) => kind === "instructions" && path && tree.realPath(path)));
  const stranger = paths.find((path) => !loaded.has(tree.realPath(path) ?? path));
  if (stranger)
    throw new UsageError(`--trim takes an instruction file, and no agent loads ${tree.show(stranger)} as one.`);
  return unique(paths.map((path) => tree.realPath(path) ?? path));
}

/** A target holds even where the config turns off the rules that cost money. */
function withTarget(session: Session, target: number): Session {
  const isOn = ([id, level]: [string, unknown]): boolean =>
    !session.traitsOf(id).costsMoney || ![level].flat().includes("off");
  const rules = Object.fromEntries(Object.entries(session.config.rules ?? {}).filter(isOn));
  return session.but({ target, config: { ...session.config, rules } });
}

function standingOf(session: Session): Standing {
  const { tree } = session;
  const { prompts, findings } = session.analyze();
  const cuts = findings.filter(isCut);
  const cutFiles = new Set(cuts.map(({ path }) => path));
  const lost = new Map<string | undefined, Set<number>>();
  for (const { path, loss } of distinctSources(prompts)) {
    if (!path || !loss || !cutFiles.has(tree.show(path))) continue;
    lost.set(tree.realPath(path), new Set([...(lost.get(tree.realPath(path)) ?? []), ...eachLine(loss.lines)]));
  }
  const foldersOf = (some: readonly { cwd: string }[]): number => unique(some.map(({ cwd }) => cwd)).length;
  return {
    lostLines: sum(lost.values(), ({ size }) => size),
    startFolders: { all: foldersOf(prompts), losing: foldersOf(cuts.flatMap((finding) => finding.prompts)) },
    prompts: prompts.map((prompt) => summarizePrompt(session, prompt)),
  };
}

function planFor(session: Session, options: OptimizeOptions): MovePlan & { notes: string[] } {
  const { to, keep } = options;
  const trim = options.trim && trimmedFiles(session, options.trim);
  if (to !== "skills")
    return { ...(keep?.length || trim ? planMoves(session, { keep, trim }) : defaultPlanOf(session)), notes: [] };
  const plan = planMoves(session, { keep, trim, to: (usual) => skillDestinations(session, usual) });
  const overflows = ({ loss }: Finding): boolean => loss?.budget === "listing";
  if (plan.moves.length > 0 && plan.trial.session.analyze().findings.some(overflows)) {
    const note = "The skill listing has no room for more skills, so the sections go to plain files.";
    return { ...planMoves(session, { keep, trim }), notes: [note] };
  }
  const hasPlain = plan.moves.some((move) => !move.to.endsWith("/SKILL.md"));
  return {
    ...plan,
    notes: hasPlain ? ["Some sections go to plain files, since no agent would list them as skills."] : [],
  };
}

/** Whether it is a loss to a limit, or a broken budget. A limit that is only nearly spent is neither. */
function isLeft({ loss, excesses = [] }: Finding): boolean {
  return loss?.budget !== undefined || excesses.some(({ least }) => least > 0);
}

const excessPaths = (findings: readonly Finding[]): string[] =>
  findings.flatMap(({ excesses = [] }) => excesses.flatMap(({ paths }) => paths));

/** Plans the moves that end every cut, proves them by linting, and with `write` makes them, all or none. */
export function optimizeSession(
  given: Session,
  options: OptimizeOptions = {},
): { result: Optimized; changes(): FileChange[] } {
  const { target, keep = [], write = false } = options;
  const session = target === undefined ? given : withTarget(given, target);
  const { tree } = session;
  checkHeadings(session, keep);
  const plan = planFor(session, options);
  const { moves, trial } = plan;
  const after = trial.session;
  const left = after.analyze().findings.filter(isLeft);
  const trimmed = options.trim?.map(tree.show);
  const added = trial.added.filter((finding) => finding.severity !== "info" && !left.includes(finding));
  // Unless only some files were trimmed, whatever could move has, so these get no further plan.
  const withRemedies = (findings: readonly Finding[]): Finding[] =>
    showEdits(
      tree,
      withTriedRemedies(after, trimmed ? findings : findings.map((finding) => ({ ...finding, excesses: [] }))),
    );
  const movedFrom = new Set(moves.map(({ piece }) => piece.file.path));
  const result: Optimized = {
    schemaVersion: 1,
    root: tree.root,
    moves: moves.map((move) => describeMove(session, move)),
    relinked: [...trial.changes].flatMap(([path, { before }]) =>
      before && !movedFrom.has(path) ? tree.show(path) : [],
    ),
    before: standingOf(session),
    after: standingOf(after),
    left: withRemedies(left),
    added: withRemedies(added),
    notes: [...plan.notes, ...notesOn(session, after, options.trim ?? excessPaths(left))],
    trimmed,
    written: write && moves.length > 0,
  };
  if (write) writePlan(tree, plan);
  return { result, changes: () => showChanges(tree, trial.changes) };
}
