import { groupBy, sum } from "../../base/collections.ts";
import type { LineRange, Span, TextFile } from "../../files/text-file.ts";
import type { Budget } from "../../prompt/budget.ts";
import { linesOutside, wholeLines } from "../../prompt/lines.ts";
import type { Source } from "../../prompt/prompt.ts";
import { type FileSourceOptions, fileSource } from "../shared/sources.ts";
import type { Piece } from "./imports.ts";

export function bytesOf(piece: Piece): number {
  return piece.span ? Buffer.byteLength(piece.part.file.text.slice(...piece.span)) : piece.bytes;
}

/** The pieces that fit in so many bytes, the last of them perhaps in part. */
export function headOf(pieces: readonly Piece[], room: number): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) {
    const bytes = bytesOf(piece);
    if (bytes > room) {
      if (!piece.span) break;
      const { part, span } = piece;
      const { read } = new TextEncoder().encodeInto(part.file.text.slice(...span), new Uint8Array(room));
      return read ? [...kept, { part, span: [span[0], span[0] + read] }] : kept;
    }
    kept.push(piece);
    room -= bytes;
  }
  return kept;
}

const spansOf = (pieces: readonly Piece[]): Span[] => pieces.flatMap(({ span }) => (span ? [span] : []));

const linesAfter = (file: TextFile, offset: number): LineRange[] => linesOutside(file, wholeLines(file, [[0, offset]]));

/** One source for each part. `cut` gives the pieces that a limit left. */
export function sourcesOf(
  pieces: readonly Piece[],
  options: FileSourceOptions = {},
  cut?: { kept: readonly Piece[]; budget: Budget },
): Source[] {
  const keptByPart = groupBy(cut?.kept ?? pieces, ({ part }) => part);
  return [...groupBy(pieces, ({ part }) => part)].map(([part, wanted]) => {
    const { file, importedBy } = part;
    const kept = keptByPart.get(part) ?? [];
    const amount = cut ? sum(wanted, bytesOf) - sum(kept, bytesOf) : 0;
    return fileSource(file, {
      ...options,
      importedBy: importedBy.length ? importedBy : undefined,
      kept: spansOf(kept),
      wrapperTokens: sum(kept, (piece) => (piece.span ? 0 : piece.tokens)),
      cut:
        cut && amount
          ? { budget: cut.budget, amount, lines: linesAfter(file, spansOf(kept).at(-1)?.[1] ?? 0) }
          : undefined,
    });
  });
}
