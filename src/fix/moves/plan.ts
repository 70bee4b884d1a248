import { cached, compareText, sum } from "../../base/collections.ts";
import { UsageError } from "../../base/usage-error.ts";
import type { Edit } from "../../edits/edit.ts";
import type { Session } from "../../engine/session.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { Excess } from "../../findings/finding.ts";
import { distinctSources } from "../../prompt/totals.ts";
import { changesOf, type Trial, tryChanges } from "../trial.ts";
import type { Relocation } from "./anchors.ts";
import { candidatesIn } from "./candidates.ts";
import { type Candidate, choose, type Demand, freedBy, mostFreed, type Outline, referenceIn } from "./choose.ts";
import { type Destinations, docsDestinations } from "./destinations.ts";
import { holds, type Piece } from "./pieces.ts";
import { relocate } from "./relocate.ts";

/** Text that fits again can spend another limit, and sizes in tokens are estimates, so the model has the last word. */
const MOST_ROUNDS = 8;

export interface Move extends Relocation {
  reason: string;
}

export interface MovePlan {
  /** In the order of their files and lines. */
  moves: Move[];
  edits: Edit[];
  trial: Trial;
}

/** A line of the file at a real path. */
interface Spot {
  path: string;
  line: number;
}

export interface PlanOptions {
  /** Headings whose sections stay. */
  keep?: readonly string[];
  /** Real paths. The plan moves the reference and explanation in these files, whatever their limits, and nothing else. */
  trim?: readonly string[];
  /** The plan moves the section that holds this line, and nothing else. */
  only?: Spot;
  /** Where pieces go, given the usual places. */
  to?: (usual: Destinations) => Destinations;
}

/** Gives each piece a name that nothing has, on a disk that ignores letter case too. */
function placed(tree: FileTree, chosen: Iterable<Candidate>, to: Destinations): Move[] {
  const taken = new Set<string>();
  const listed = new Set<string>();
  const isFree = (path: string): boolean => {
    const folder = dirname(path);
    if (!listed.has(folder)) for (const { name } of tree.list(folder)) taken.add(child(folder, name).toLowerCase());
    listed.add(folder);
    return !taken.has(path.toLowerCase()) && !(basename(path) === "SKILL.md" && tree.exists(folder));
  };
  return [...chosen]
    .sort(({ piece: a }, { piece: b }) => compareText(a.file.path, b.file.path) || a.first - b.first)
    .map(({ piece, reason }) => {
      let attempt = 1;
      while (!isFree(to.pathFor(piece, attempt) as string)) attempt++;
      const path = to.pathFor(piece, attempt) as string;
      taken.add(path.toLowerCase());
      return { piece, to: path, reason };
    });
}

/** Room to spare where moves can make it, else a bare fit. Where they cannot end the excess, nothing moves for it. */
function demandOf({ paths, unit, least, withRoom }: Excess, outlineOf: (path: string) => Outline): Demand[] {
  const files = paths.map(outlineOf);
  const most = sum(files, (file) => mostFreed(file, unit));
  const amount = [withRoom, least].find((each) => each <= most) ?? 0;
  return amount > 0 ? [{ files, unit, amount }] : [];
}

function tried(session: Session, chosen: Iterable<Candidate>, to: Destinations): MovePlan {
  const moves = placed(session.tree, chosen, to);
  const edits = moves.length ? relocate(session.tree, moves, to) : [];
  const changes = changesOf(session, edits);
  if ("refusal" in changes) throw new UsageError(`Cannot plan the moves: ${changes.refusal}.`);
  return { moves, edits, trial: tryChanges(session, changes) };
}

function planWith(session: Session, to: Destinations, keep: readonly string[]): MovePlan {
  const outlineOf = candidatesIn(session, to, keep);
  const excesses = new Map<string, Excess>();
  let chosen = new Set<Candidate>();
  let plan: MovePlan | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const left = (plan?.trial.session ?? session).analyze().everywhere.flatMap((finding) => finding.excesses ?? []);
    for (const excess of left) {
      // Each round chooses anew from the files as they are, so what has moved so far counts as still to do.
      const moved = sum(excess.paths, (path) => freedBy(chosen, outlineOf(path), excess.unit));
      const all = cached(excesses, excess.key, () => ({ ...excess }));
      all.least = Math.max(all.least, excess.least + moved);
      all.withRoom = Math.max(all.withRoom, excess.withRoom + moved);
    }
    const next = left.length ? choose([...excesses.values()].flatMap((each) => demandOf(each, outlineOf))) : chosen;
    if (next.size === chosen.size && [...next].every((candidate) => chosen.has(candidate))) break;
    chosen = next;
    plan = tried(session, chosen, to);
  }
  return plan ?? tried(session, [], to);
}

/** The folders in which an agent would load the moved text by itself again. */
function loadedFolders({ moves, trial }: MovePlan): string[] {
  const sources = distinctSources(trial.session.analyze().prompts);
  const loaded = new Set(sources.flatMap(({ path, listing }) => (listing ? [] : path)));
  return moves.filter(({ to }) => loaded.has(to)).map(({ to }) => dirname(to));
}

function innermostAt(candidates: Outline, line: number): Candidate[] {
  const outer = candidates.find(({ piece }) => holds(piece, line));
  const inner = outer ? innermostAt(outer.children, line) : [];
  return inner.length ? inner : outer ? [outer] : [];
}

/** The smallest piece of an instruction file that holds a line and may move. */
export function movablePieceAt(session: Session, { path, line }: Spot): Piece | undefined {
  const isInstructions = distinctSources(session.analyze().prompts).some(
    (source) => source.kind === "instructions" && source.path && session.tree.realPath(source.path) === path,
  );
  const outline = isInstructions ? candidatesIn(session, docsDestinations(session, new Set()), [])(path) : [];
  return innermostAt(outline, line)[0]?.piece;
}

/** One set of moves for all agents and start folders, with the result of linting it. */
export function planMoves(
  session: Session,
  { keep = [], trim, only, to = (usual) => usual }: PlanOptions = {},
): MovePlan {
  const avoided = new Set<string>();
  for (;;) {
    const destinations = to(docsDestinations(session, avoided));
    const outlineOf = (path: string): Outline => candidatesIn(session, destinations, keep)(path);
    const given = only ? innermostAt(outlineOf(only.path), only.line) : trim?.map(outlineOf).flatMap(referenceIn);
    const plan = given ? tried(session, given, destinations) : planWith(session, destinations, keep);
    const loaded = loadedFolders(plan).filter((folder) => !avoided.has(folder));
    if (loaded.length === 0) return plan;
    for (const folder of loaded) avoided.add(folder);
  }
}
