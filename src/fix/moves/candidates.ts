import { cached, unique } from "../../base/collections.ts";
import { whyNotWritable } from "../../edits/writable.ts";
import type { Session } from "../../engine/session.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { dirname, isWithin, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { sectionsOf } from "../../parse/markdown-sections.ts";
import type { Unit } from "../../prompt/budget.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Candidate, Outline } from "./choose.ts";
import { archiveOf, type Destinations, pointerOf } from "./destinations.ts";
import { judge } from "./judge.ts";
import { isStanding, logOutlineOf } from "./log-outline.ts";
import { eachPiece, outlineOf, type Piece, passagesOf, textOf, topSectionsOf } from "./pieces.ts";
import { isGenerated, normalHeading, pinsOf } from "./pins.ts";

const SIZES: Record<Unit, (text: string) => number> = {
  byte: Buffer.byteLength,
  character: ({ length }) => length,
  token: countTokens,
  line: (text) => text.split("\n").length,
  skill: () => 0,
};

/** For each of these files that a file names, the first line that does. Without it the model would not know of them. */
function signpostsIn(file: TextFile, paths: readonly string[]): number[] {
  const below = paths.filter((path) => dirname(path) !== dirname(file.path) && isWithin(path, dirname(file.path)));
  const offsets = below.map((path) => file.text.indexOf(relative(dirname(file.path), path)));
  return offsets.flatMap((offset) => (offset === -1 ? [] : file.placeAt(offset).line));
}

/** The heading of each section of a log that does not age, and those of its subsections. */
function standingIn(file: TextFile): number[] {
  const sections = [...eachPiece(topSectionsOf(file))];
  return [...eachPiece(sections.filter(isStanding))].map(({ first }) => first);
}

/** Why no part of a file may move, as a clause. */
export function whyUnmovable(tree: FileTree, file: TextFile): string | undefined {
  if (!file.isUtf8) return "it is not valid UTF-8";
  return isGenerated(file) ? "it says that a tool generates it" : whyNotWritable(tree, file.path);
}

/** Gives the candidates of the file at a path. All names of one file share them. */
export function candidatesIn(session: Session, to: Destinations, keep: readonly string[]): (path: string) => Outline {
  const { tree } = session;
  const { prompts } = session.analyze();
  const sources = unique(prompts.flatMap((prompt) => prompt.sources));
  const imports = unique(sources.flatMap(({ importedBy = [] }) => importedBy));
  const repeated = new Set(prompts.flatMap(({ repeatedSections = [] }) => repeatedSections.map(normalHeading)));
  const passedOver = unique(prompts.flatMap((prompt) => prompt.passedOver));
  const unloaded = unique(
    passedOver.flatMap(({ path, reason, remedy }) => (reason === "shadowed" && !remedy ? path : [])),
  );

  const outlineAt = (path: string): Outline => {
    const file = tree.read(path);
    if (!file || whyUnmovable(tree, file)) return [];
    const isLog = archiveOf(session, path) !== undefined;
    const isPinned = pinsOf(file, keep.map(normalHeading));
    const special = {
      standing: isLog ? standingIn(file) : [],
      signposts: signpostsIn(file, unloaded),
      imports: imports.filter((at) => tree.realPath(at.path) === path).map(({ line }) => line),
      repeated: sectionsOf(file).flatMap(({ title, first }) => (repeated.has(normalHeading(title)) ? first : [])),
    };
    const convert = (piece: Piece): Candidate[] => {
      const children = piece.children.flatMap(convert);
      const destination = to.pathFor(piece);
      if (!destination || isPinned(piece)) return children;
      const sizes = new Map<Unit, number>();
      const freed = (unit: Unit): number =>
        cached(sizes, unit, () => SIZES[unit](textOf(piece)) - SIZES[unit](`${pointerOf(piece, destination)}\n`));
      return [{ piece, children, freed, ...judge(piece, special) }];
    };
    return (isLog ? logOutlineOf(file, isPinned) : [...passagesOf(file), ...outlineOf(file)]).flatMap(convert);
  };
  const outlines = new Map<string, Outline>();
  return (path) => {
    const real = tree.realPath(path) ?? path;
    return cached(outlines, real, () => outlineAt(real));
  };
}
