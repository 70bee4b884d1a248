import { cached, oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { dirname, isWithin, resolve } from "../../files/paths.ts";
import type { Place, Span, TextFile } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import { countTokens } from "../../tokens/count.ts";
import { nearestMarked } from "../shared/folders.ts";
import { tooManyImports } from "../shared/import-bounds.ts";
import type { Loaded } from "../shared/loaded.ts";
import { IMPORT_DEPTH, MARKERS, type Marker } from "./data.ts";
import { type Failure, importProblem } from "./import-problems.ts";
import { type Mention, mentionsOf } from "./import-syntax.ts";

/** One appearance of a file. A file that is imported twice appears twice. */
export interface Appearance {
  file: TextFile;
  importedBy: Place[];
}

/** A stretch of a file's text, or a marker that is charged to it. */
export type Piece = { part: Appearance; span: Span } | ({ part: Appearance; span?: undefined } & Marker);

/** A context file with its imports. */
export interface Expansion extends Loaded {
  /** In wire order. Empty for a blank file, which is dropped. */
  pieces: Piece[];
}

export type ImportFormat = "tree" | "flat";

export function markerPiece(part: Appearance, { bytes, tokens }: Marker, paths = ""): Piece {
  return { part, bytes: bytes + Buffer.byteLength(paths), tokens: tokens + countTokens(paths) };
}

function trimmed({ text }: TextFile): Span {
  const end = text.trimEnd().length;
  return [Math.min(end, text.length - text.trimStart().length), end];
}

/** Those that lie beyond our own bound or our view. */
const SOME_IMPORTS = ["some imports"];

class Expander implements Expansion {
  readonly pieces: Piece[] = [];
  readonly problems: Problem[] = [];
  readonly unchecked: Unchecked[] = [];
  notCounted: string[] = [];
  readonly #tree: FileTree;
  readonly #root: string;
  readonly #reported = new Set<Mention>();
  readonly #top: TextFile;
  #expansions = 0;
  #characters = 0;
  #isStopped = false;

  constructor(tree: FileTree, root: string, top: TextFile) {
    this.#top = top;
    this.#tree = tree;
    this.#root = tree.realPath(root) ?? root;
  }

  mark(part: Appearance, marker: Marker, paths: string): void {
    this.pieces.push(markerPiece(part, marker, paths));
  }

  /** Each import is replaced by its file, or by a comment on why not. */
  inPlace(part: Appearance, chain: readonly string[]): void {
    let [position, end] = chain.length ? [0, part.file.text.length] : trimmed(part.file);
    for (const mention of this.#mentionsIn(part)) {
      const { written, span } = mention;
      const target = this.#targetOf(part, mention);
      if (target === undefined) continue;
      if (target === "not-an-import" || chain.length >= IMPORT_DEPTH) {
        if (typeof target === "string") this.#report(part, mention, target, false);
        else if (!chain.includes(target.path)) this.#report(part, mention, "too-deep", false);
        continue;
      }
      this.pieces.push({ part, span: [position, span[0]] });
      position = span[1];
      if (typeof target === "string") {
        if (target === "outside") this.mark(part, MARKERS.outside, written);
        else this.mark(part, MARKERS.unreadable, `${written} ${resolve(dirname(part.file.path), written)}`);
        this.#report(part, mention, target, true);
      } else if (chain.includes(target.path)) {
        this.mark(part, MARKERS.cycle, written);
      } else if (this.#mayExpand(target)) {
        const inner = importedAppearance(part, mention, target);
        this.mark(inner, MARKERS.importStart, written);
        this.inPlace(inner, [...chain, target.path]);
        this.mark(inner, MARKERS.importEnd, written);
      }
    }
    this.pieces.push({ part, span: [position, end] });
  }

  /** The text stays as it is, and each imported file follows once, the last import first. */
  inSequence(part: Appearance, label: string, seen: Set<string>): void {
    seen.add(label);
    this.mark(part, MARKERS.flatStart, label);
    this.pieces.push({ part, span: trimmed(part.file) });
    this.mark(part, MARKERS.flatEnd, label);
    for (const mention of this.#mentionsIn(part).toReversed()) {
      const target = this.#targetOf(part, mention);
      if (typeof target === "string") this.#report(part, mention, target, false);
      else if (target && !seen.has(target.path) && this.#mayExpand(target)) {
        this.inSequence(importedAppearance(part, mention, target), target.path, seen);
      }
    }
  }

  #mayExpand({ text }: TextFile): boolean {
    this.#characters += text.length;
    const excess = tooManyImports(this.#top, ++this.#expansions, this.#characters);
    if (!excess) return true;
    if (!this.#isStopped) this.unchecked.push(excess);
    this.#isStopped = true;
    this.notCounted = SOME_IMPORTS;
    return false;
  }

  #mentionsIn({ file }: Appearance): Mention[] {
    const { mentions, unchecked } = mentionsOf(file);
    this.unchecked.push(...unchecked);
    return mentions;
  }

  /** Undefined where we cannot tell. */
  #targetOf({ file }: Appearance, { written, isImport }: Mention): TextFile | Failure | undefined {
    if (!isImport) return "not-an-import";
    const tree = this.#tree;
    const path = resolve(dirname(file.path), written);
    if (/^(?:file|https?):\/\//.test(written) || !isWithin(tree.realPath(path) ?? path, this.#root)) return "outside";
    if (tree.isFolder(path)) return "folder";
    if (!tree.exists(path) && tree.mayLookAt(path) && !tree.refused.has(path)) return "missing";
    const target = tree.read(path);
    if (!target) this.notCounted = SOME_IMPORTS;
    return target;
  }

  #report({ file }: Appearance, mention: Mention, failure: Failure, isReplaced: boolean): void {
    if (this.#reported.has(mention)) return;
    this.#reported.add(mention);
    const problem = importProblem(this.#tree, { file, mention, failure, isReplaced, root: this.#root });
    if (problem) this.problems.push(problem);
  }
}

function importedAppearance({ file, importedBy }: Appearance, { span }: Mention, target: TextFile): Appearance {
  return { file: target, importedBy: [...importedBy, file.placeAt(span[0])] };
}

const expansionsOf = oncePer((_: FileTree) => new Map<string, Expansion>());

export function expand(tree: FileTree, file: TextFile, format: ImportFormat, markers?: readonly string[]): Expansion {
  return cached(expansionsOf(tree), `${file.path} ${format} ${JSON.stringify(markers)}`, () => {
    const folder = dirname(file.path);
    const expander = new Expander(tree, nearestMarked(tree, folder, markers) ?? folder, file);
    if (format === "tree" && file.text.trim() === "") return expander;
    const top = { file, importedBy: [] };
    expander.mark(top, MARKERS.fileStart, file.path);
    // The top file goes by its folder's name and is in no chain, so an import can bring it a second time.
    if (format === "flat") expander.inSequence(top, folder, new Set());
    else expander.inPlace(top, []);
    expander.mark(top, MARKERS.fileEnd, file.path);
    return expander;
  });
}
