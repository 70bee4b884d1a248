import { sum } from "../../base/collections.ts";
import type { Budget, Claim } from "../../prompt/budget.ts";
import type { Cap, Cut } from "./declaration.ts";
import { headWithin, MEASURES, type Measure } from "./measures.ts";
import { filesOf, filler, lengthOf, type Piece, type Run, sliceRuns, textOf } from "./pieces.ts";

/** What is left of each piece, in order. An uncut piece keeps its own array. */
type Kept = (readonly Run[])[];

const sizeOfPiece = ({ runs }: Piece, { sizeOf }: Measure): number => sizeOf(textOf(runs));

/** First come, first served. Nothing follows the cut, even where a split character left room. */
function keepHead(pieces: readonly Piece[], cap: Cap, cut: Cut & { keeps: "head" | "head-lines" }): Kept {
  const measure = MEASURES[cap.unit];
  const { reserve = undefined, least = 0 } = cut.keeps === "head" ? cut : {};
  let left = cap.limit;
  return pieces.map((piece) => {
    const room = left;
    left -= sizeOfPiece(piece, measure);
    if (left >= 0) return piece.runs;
    left = 0;
    if (room <= least) return [];
    // A reserve is made for the wrapper too.
    const runs = reserve === undefined ? piece.runs : piece.runs.filter(({ file }) => file);
    const head = headWithin(textOf(runs), Math.max(0, room - (reserve ?? 0)), measure);
    return sliceRuns(runs, 0, cut.keeps === "head" ? head.length : head.lastIndexOf("\n") + 1);
  });
}

function keepEnds(pieces: readonly Piece[], cap: Cap, cut: Cut & { keeps: "head-and-tail" }): Kept {
  const measure = MEASURES[cap.unit];
  const { between = 0 } = cut;
  const text = pieces.map(({ runs }) => textOf(runs)).join(" ".repeat(between));
  const headEnd = headWithin(text, Math.floor(cap.limit * cut.head), measure).length;
  const tailStart = headWithin(text, measure.sizeOf(text) - Math.floor(cap.limit * cut.tail), measure).length;
  let offset = 0;
  return pieces.map(({ runs }) => {
    const [from, to] = [headEnd - offset, tailStart - offset];
    offset += lengthOf(runs) + between;
    if (from >= lengthOf(runs) || to <= 0) return runs;
    return [...sliceRuns(runs, 0, from), ...filler(from >= 0 ? cap.notice?.size : 0), ...sliceRuns(runs, to)];
  });
}

function keepWhole(pieces: readonly Piece[], cap: Cap): Kept {
  const size = (piece: Piece): number => sizeOfPiece(piece, MEASURES[cap.unit]);
  const served = cap.cut.keeps === "smallest-files" ? pieces.toSorted((a, b) => size(a) - size(b)) : pieces;
  let left = cap.limit;
  const fitting = new Set<Piece>();
  for (const piece of served) {
    if (size(piece) > left) continue;
    left -= size(piece);
    fitting.add(piece);
  }
  return pieces.map((piece) => (fitting.has(piece) ? piece.runs : []));
}

function keep(pieces: readonly Piece[], cap: Cap): Kept {
  const { cut } = cap;
  if (cut.keeps === "head" || cut.keeps === "head-lines") return keepHead(pieces, cap, cut);
  return cut.keeps === "head-and-tail" ? keepEnds(pieces, cap, cut) : keepWhole(pieces, cap);
}

function claimsOf(piece: Piece, kept: readonly Run[], { sizeOf }: Measure): Claim[] {
  return filesOf(piece).map((file) => {
    const wanted = sizeOf(textOf(piece.runs.filter((run) => (run.file ?? piece.file) === file)));
    const lost = kept === piece.runs ? 0 : sizeOf(textOf(piece.runs, file)) - sizeOf(textOf(kept, file));
    return { path: file.path, wanted, spent: kept.length === 0 ? 0 : wanted - lost };
  });
}

/** The pieces as a cap leaves them, and its budget. */
export function applyCap(
  pieces: readonly Piece[],
  cap: Cap,
  about: Pick<Budget, "name" | "covers" | "unconfirmed">,
): { pieces: Piece[]; budget: Budget } {
  const measure = MEASURES[cap.unit];
  const { limit, raisedBy, cut, unconfirmed = about.unconfirmed } = cap;
  const between = cut.keeps === "head-and-tail" ? (cut.between ?? 0) * (pieces.length - 1) : 0;
  const wanted = sum(pieces, (piece) => sizeOfPiece(piece, measure)) + Math.max(0, between);
  const kept = wanted > limit ? keep(pieces, cap) : pieces.map(({ runs }) => runs);
  const claims = pieces.map((piece, index) => claimsOf(piece, kept[index] ?? [], measure));
  const budget: Budget = { ...about, unit: measure.unit, limit, wanted, claims: claims.flat(), raisedBy, unconfirmed };
  const after = pieces.map((piece, index): Piece => {
    const runs = kept[index] ?? [];
    if (runs === piece.runs) return piece;
    const cuts = new Map(piece.cuts);
    for (const [position, file] of filesOf(piece).entries()) {
      const { wanted: asked = 0, spent = 0 } = claims[index]?.[position] ?? {};
      if (textOf(runs, file) !== textOf(piece.runs, file)) cuts.set(file, { budget, amount: asked - spent });
    }
    const notice = cap.notice?.tokens ?? 0;
    const inItsPlace = cut.keeps === "smallest-files" ? notice : 0;
    return { ...piece, runs, cuts, wrapperTokens: runs.length ? piece.wrapperTokens + notice : inItsPlace };
  });
  return { pieces: after, budget };
}
