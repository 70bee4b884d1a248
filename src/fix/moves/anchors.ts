import Slugger from "github-slugger";
import { cached } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { sectionsOf } from "../../parse/markdown-sections.ts";
import { holds, type Piece, plainTitle } from "./pieces.ts";

/** A piece and the file that it goes to. */
export interface Relocation {
  piece: Piece;
  to: string;
}

/** Where an anchor is after the moves: in its old file, in a new one, or in both for the heading of a moved section. */
export interface AnchorPlaces {
  staying?: string;
  moved?: { move: Relocation; anchor: string };
}

const HTML_ANCHOR = /<[a-z]\w*\s(?:[^<>]{0,200}\s)?(?:id|name)=["']([^"']+)["']/gi;

export function moveAt(moves: readonly Relocation[], line: number): Relocation | undefined {
  return moves.find(({ piece }) => holds(piece, line));
}

/** By each anchor of a file as it is now, in small letters. Equal headings are numbered anew in each file, as GitHub does. */
export function anchorsAfter(file: TextFile, moves: readonly Relocation[]): Map<string, AnchorPlaces> {
  const places = new Map<string, AnchorPlaces>();
  const [before, after, inNewFile] = [new Slugger(), new Slugger(), new Map<Relocation, Slugger>()];
  for (const { title, first } of sectionsOf(file)) {
    const [words, move] = [plainTitle(title), moveAt(moves, first)];
    const stays = !move || (move.piece.first === first && !move.piece.isRun);
    places.set(before.slug(words), {
      staying: stays ? after.slug(words) : undefined,
      moved: move && { move, anchor: cached(inNewFile, move, () => new Slugger()).slug(words) },
    });
  }
  for (const { 1: anchor = "", index } of file.text.matchAll(HTML_ANCHOR)) {
    const move = moveAt(moves, file.placeAt(index).line);
    if (move) places.set(anchor.toLowerCase(), { moved: { move, anchor } });
  }
  return places;
}
