import { cached, maxBy, sum } from "../../base/collections.ts";
import type { Unit } from "../../prompt/budget.ts";
import { RANKS, type Verdict } from "./judge.ts";
import { lengthOf, type Piece } from "./pieces.ts";

/** A piece that may move. Those within a piece that must stay take its place in the tree. */
export interface Candidate extends Verdict {
  piece: Piece;
  /** Its size, less that of the line that stays behind. */
  freed(unit: Unit): number;
  children: Candidate[];
}

/** The outermost candidates of one file. */
export type Outline = readonly Candidate[];

/** How much some files must shed between them. A file that counts twice is here twice. */
export interface Demand {
  files: readonly Outline[];
  unit: Unit;
  amount: number;
}

/** Each move is one more file and one more link, so a few large ones beat many small ones. */
const COST_OF_A_MOVE = 2500;
const SHARE_TO_MERGE = 0.6;
/** Rough, to weigh demands in different units against each other. */
const CHARACTERS: Record<Unit, number> = { byte: 1, character: 1, token: 4, line: 40, skill: 0 };

const costOf = ({ cost }: Candidate): number => cost + COST_OF_A_MOVE;

const sizeOf = ({ piece }: Candidate): number => lengthOf(piece);

export function mostFreed(candidates: Outline, unit: Unit): number {
  return sum(candidates, (each) => Math.max(0, each.freed(unit), mostFreed(each.children, unit)));
}

export function freedBy(chosen: ReadonlySet<Candidate>, candidates: Outline, unit: Unit): number {
  return sum(candidates, (each) => (chosen.has(each) ? each.freed(unit) : freedBy(chosen, each.children, unit)));
}

/** Fewer tokens than this do not pay for a file of their own. */
const WORTH_A_FILE = 100;

/** The largest pieces that are reference or explanation, with at most a few rules among it. */
export function referenceIn(candidates: Outline): Candidate[] {
  return candidates.flatMap((each) =>
    each.rank <= RANKS.someOrders && each.freed("token") >= WORTH_A_FILE ? each : referenceIn(each.children),
  );
}

interface Step {
  candidate: Candidate;
  /** The chosen ones within it, whose place it takes. */
  replaced: Candidate[];
  /** What it does for the demands, for what it costs. */
  worth: number;
}

class Selection {
  readonly chosen = new Set<Candidate>();
  readonly #left: Map<Demand, number>;
  /** A demand is here as often as the file counts in it. */
  readonly #demandsOn = new Map<Outline, Demand[]>();
  readonly #fileOf = new Map<Candidate, Outline>();

  constructor(demands: readonly Demand[]) {
    this.#left = new Map(demands.map((demand) => [demand, demand.amount]));
    for (const demand of demands) for (const file of demand.files) cached(this.#demandsOn, file, () => []).push(demand);
  }

  #openOn(file: Outline): Demand[] {
    return (this.#demandsOn.get(file) ?? []).filter((demand) => (this.#left.get(demand) ?? 0) > 0);
  }

  #toggle(file: Outline, candidate: Candidate): void {
    const sign = this.chosen.delete(candidate) ? 1 : -1;
    if (sign < 0) this.chosen.add(candidate);
    this.#fileOf.set(candidate, file);
    for (const demand of this.#demandsOn.get(file) ?? [])
      this.#left.set(demand, (this.#left.get(demand) ?? 0) + sign * candidate.freed(demand.unit));
  }

  #bestStep(file: Outline, highestRank: number): Step | undefined {
    const open = this.#openOn(file);
    const readers = this.#demandsOn.get(file)?.length ?? 1;
    // Reference may well go from a file that many start folders share. Its rules would be missed in each of them.
    const reachOf = ({ rank }: Candidate): number =>
      rank < RANKS.orders ? 1 + Math.log2(readers) / 4 : readers ** 1.5;
    let best: Step | undefined;
    const visit = (candidate: Candidate): Candidate[] => {
      if (this.chosen.has(candidate)) return [candidate];
      const replaced = candidate.children.flatMap(visit);
      if (candidate.rank > highestRank) return replaced;
      const value = sum(open, (demand) => {
        const gain = candidate.freed(demand.unit) - sum(replaced, (each) => each.freed(demand.unit));
        return Math.min(gain, this.#left.get(demand) ?? 0) * CHARACTERS[demand.unit];
      });
      const worth = value / (reachOf(candidate) * Math.max(1, costOf(candidate) - sum(replaced, costOf)));
      if (worth > (best?.worth ?? 0)) best = { candidate, replaced, worth };
      return replaced;
    };
    if (open.length > 0) for (const candidate of file) visit(candidate);
    return best;
  }

  /** Takes the best step again and again. Only the files that share a demand with the last one are weighed anew. */
  fill(highestRank: number): void {
    const steps = new Map<Outline, Step>();
    for (let stale: Iterable<Outline> = this.#demandsOn.keys(); ; ) {
      for (const file of stale) {
        const step = this.#bestStep(file, highestRank);
        if (step) steps.set(file, step);
        else steps.delete(file);
      }
      const [file, step] = maxBy([...steps], ([, { worth }]) => worth) ?? [];
      if (!file || !step) return;
      stale = new Set(this.#openOn(file).flatMap(({ files }) => files));
      for (const candidate of [...step.replaced, step.candidate]) this.#toggle(file, candidate);
    }
  }

  /** Puts back what later choices have made needless, the dearest first. */
  prune(): void {
    const priceOf = (candidate: Candidate): number => costOf(candidate) / candidate.freed("character");
    for (const candidate of [...this.chosen].sort((a, b) => b.rank - a.rank || priceOf(b) - priceOf(a))) {
      const file = this.#fileOf.get(candidate) ?? [];
      this.#toggle(file, candidate);
      if (this.#openOn(file).length > 0) this.#toggle(file, candidate);
    }
  }

  /** A section that sheds most of itself in several parts would stay as a row of links, so it goes whole. */
  merge(): void {
    const visit = (file: Outline, candidate: Candidate): Candidate[] => {
      if (this.chosen.has(candidate)) return [candidate];
      const inner = candidate.children.flatMap((child) => visit(file, child));
      const mayGo = candidate.rank <= Math.max(RANKS.someOrders, ...inner.map(({ rank }) => rank));
      const share = sum(inner, sizeOf) / sizeOf(candidate);
      if (inner.length < 2 || !mayGo || share < SHARE_TO_MERGE) return inner;
      for (const each of [...inner, candidate]) this.#toggle(file, each);
      return [candidate];
    };
    for (const file of this.#demandsOn.keys()) for (const candidate of file) visit(file, candidate);
  }
}

/** The candidates that meet all demands at a low cost. No two of them overlap. */
export function choose(demands: readonly Demand[]): Set<Candidate> {
  const selection = new Selection(demands);
  for (let rank = 0; rank <= RANKS.imports; rank++) selection.fill(rank);
  selection.prune();
  selection.merge();
  selection.prune();
  return selection.chosen;
}
