import { oncePer } from "../../../base/collections.ts";
import type { Unchecked } from "../../../base/limits.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { dirname, isAbsolute, isWithin, resolve } from "../../../files/paths.ts";
import type { Place, Span, TextFile } from "../../../files/text-file.ts";
import { blocksOf } from "../../../parse/markdown-blocks.ts";
import type { Problem } from "../../../prompt/problem.ts";
import { boundedMentions, tooManyImports, tooManyMentions } from "../../shared/import-bounds.ts";
import { DOCUMENT, EXPLICIT, missingImport } from "../../shared/missing-imports.ts";
import { COPILOT } from "../data.ts";
import { IMPORT_DEPTH } from "./data.ts";

interface Mention {
  written: string;
  start: number;
  end: number;
}

/** A file as it is sent. An imported text goes right after the `@path`, and so parts the line where more follows. */
export interface Expanded {
  file: TextFile;
  spans: Span[];
  importedBy: readonly Place[];
}

/** A code span, which hides what is in it, or an import. */
const SPAN_OR_IMPORT = /`[^`]*`|(?<![\w@])@([^\s`@<>()[\]"']*[^\s`@<>()[\]"'.,;:!?])/g;

/** Fences and code spans hide an import. Indented code and comments do not. */
function* allMentions(file: TextFile): Generator<Mention> {
  let fence: string | undefined;
  for (let line = 1; line <= file.lineCount; line++) {
    const text = file.line(line);
    const mark = /^\s*(```|~~~)/.exec(text)?.[1];
    if (mark && (!fence || mark === fence)) fence = fence ? undefined : mark;
    if (mark || fence || !text.includes("@")) continue;
    for (const { 0: whole, 1: written, index } of text.matchAll(SPAN_OR_IMPORT)) {
      const start = file.offsetOf(line) + index;
      if (written) yield { written, start, end: start + whole.length };
    }
  }
}

const mentionsOf = oncePer((file: TextFile) => boundedMentions(file, file.text.includes("@") ? allMentions(file) : []));

/** Only a path in prose is surely meant as an import. One that exists from the root still works as a pointer. */
function deadEnd(tree: FileTree, file: TextFile, { written, start, end }: Mention): Problem[] {
  const isPath = DOCUMENT.test(file.path) && (DOCUMENT.test(written) || EXPLICIT.test(written));
  if (!isPath || isAbsolute(written) || written.startsWith("~") || tree.exists(resolve(tree.root, written))) return [];
  const { line } = file.placeAt(start);
  if (!blocksOf(file).some(({ kind, first, last }) => kind === "other" && first <= line && line <= last)) return [];
  return missingImport(tree, COPILOT, {
    file,
    span: [start, end],
    written,
    target: resolve(dirname(file.path), written),
  });
}

/** A file and all that it imports from under `bounds`, each once. */
export function expand(
  tree: FileTree,
  top: TextFile,
  bounds: string,
): { files: Expanded[]; unchecked: Unchecked[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const files: Expanded[] = [];
  const unchecked: Unchecked[] = [];
  const seen = new Set([tree.realPath(top.path)]);
  const realBounds = tree.realPath(bounds) ?? bounds;
  let met = 0;
  let characters = 0;
  const visit = (file: TextFile, importedBy: readonly Place[]): void => {
    const spans: Span[] = [];
    files.push({ file, spans, importedBy });
    const found = importedBy.length < IMPORT_DEPTH ? mentionsOf(file) : { mentions: [], unchecked: [] };
    unchecked.push(...found.unchecked);
    let from = 0;
    for (const { written, start, end } of found.mentions) {
      const excess = tooManyMentions(top, ++met) ?? tooManyImports(top, files.length, characters);
      if (excess) {
        if (!unchecked.some(({ because }) => because === excess.because)) unchecked.push(excess);
        break;
      }
      const path = resolve(dirname(file.path), written);
      const real = isAbsolute(written) || !isWithin(path, bounds) ? undefined : tree.realPath(path);
      const target = real && isWithin(real, realBounds) ? tree.read(path) : undefined;
      if (!target) {
        problems.push(...deadEnd(tree, file, { written, start, end }));
        continue;
      }
      spans.push([from, end]);
      from = end;
      if (seen.has(real)) continue;
      seen.add(real);
      characters += target.text.length;
      visit(target, [...importedBy, file.placeAt(start)]);
    }
    spans.push([from, file.text.length]);
  };
  visit(top, []);
  return { files, unchecked, problems };
}
