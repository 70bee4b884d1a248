import { posix } from "node:path";
import { groupBy, oncePer, unique } from "../../base/collections.ts";
import { withReplacements } from "../../edits/compile.ts";
import type { Edit, Replace } from "../../edits/edit.ts";
import { whyNotWritable } from "../../edits/writable.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { dirname, relative, resolve } from "../../files/paths.ts";
import { findFiles } from "../../files/search.ts";
import type { Span, TextFile } from "../../files/text-file.ts";
import { blocksOf, textOfBlock } from "../../parse/markdown-blocks.ts";
import { type Link, linksOf, targetOf } from "../../parse/markdown-links.ts";
import { type AnchorPlaces, anchorsAfter, moveAt, type Relocation } from "./anchors.ts";
import { type Destinations, linkTo, pointerOf } from "./destinations.ts";
import { blocksIn } from "./pieces.ts";

/** Code spans come first, so that what is in them is stepped over. */
const TAG_OR_IMPORT =
  /`[^`\n]*`|(?<=<[a-z][^<>]{0,500}\s(?:src|href)=["'])[^"'#:]+(?=["'#])|(?<=(?:^|\s)@)[^\s#`]*[^\s#`.,;:!?)]/gim;
const DEFINITION = /^ {0,3}(\[[^^[\]\n][^[\]\n]*\]): +<?([^\s<>]+)>?(.*)$/gm;
const LINK_TO_AN_ANCHOR = [".md#", ".mdc#", ".MD#"];

type Anchors = ReadonlyMap<string, ReadonlyMap<string, AnchorPlaces>>;

/** A relative path as it reads from the new file. Its spelling is kept. */
function rebased(written: string, { piece, to }: Relocation): string {
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(written) ?? [];
  return (path ? posix.join(linkTo(to, dirname(piece.file.path)), path) : linkTo(to, piece.file.path)) + rest;
}

/** What a link must say after the moves. `move` is the one that takes the link along, if any does. */
function retarget(tree: FileTree, anchors: Anchors, file: TextFile, link: Link, move?: Relocation): string {
  const written = file.text.slice(...link.span);
  const target = targetOf(link, file.path, tree.root);
  const { staying, moved } = anchors.get(tree.realPath(target) ?? "")?.get(link.anchor?.toLowerCase() ?? "") ?? {};
  if (moved && (moved.move === move || staying === undefined))
    return `${moved.move === move ? "" : linkTo(move?.to ?? file.path, moved.move.to)}#${moved.anchor}`;
  const isRenumbered = staying !== undefined && staying !== link.anchor?.toLowerCase();
  const renumbered = isRenumbered ? written.replace(/#.*/, `#${staying}`) : written;
  // Some authors write paths from the root, which a model reads as well in the new file as in the old.
  const isFromRoot = link.file.startsWith("/") || (!tree.exists(target) && tree.exists(resolve(tree.root, link.file)));
  return move && !isFromRoot ? rebased(renumbered, move) : renumbered;
}

/** The paths in HTML tags and the imports of a moved piece. Only those that lead to a file are taken for such. */
function otherPaths(tree: FileTree, move: Relocation): Replace[] {
  const { file, first, last } = move.piece;
  return blocksIn(file, first, last).flatMap((block) => {
    const text = block.kind === "other" ? textOfBlock(file, block) : "";
    return [...(/@|src=|href=/.test(text) ? text.matchAll(TAG_OR_IMPORT) : [])].flatMap(({ 0: written, index }) => {
      if (/^[`/~]/.test(written) || !tree.isFile(resolve(dirname(file.path), written))) return [];
      const start = file.offsetOf(block.first) + index;
      const path = relative(dirname(move.to), resolve(dirname(file.path), written));
      return { path: file.path, span: [start, start + written.length] as Span, text: path };
    });
  });
}

/** Copies of the link definitions that a moved piece uses and that stay behind. */
function definitionsFor(tree: FileTree, anchors: Anchors, move: Relocation, movedText: string): string[] {
  const { file, first, last } = move.piece;
  const outside = file.text.includes("]: ")
    ? blocksOf(file).filter((block) => block.kind === "other" && (block.last < first || block.first > last))
    : [];
  return outside.flatMap((block) =>
    [...textOfBlock(file, block).matchAll(DEFINITION)].flatMap(
      ({ 0: line, 1: label = "", 2: target, 3: title, index }) => {
        if (!movedText.toLowerCase().includes(label.toLowerCase())) return [];
        const start = file.offsetOf(block.first) + index;
        const link = linksOf(file).find(({ span }) => start <= span[0] && span[0] < start + line.length);
        return `${label}: <${link ? retarget(tree, anchors, file, link, move) : target}>${title}`;
      },
    ),
  );
}

/** The edits of one file: its links, and each of its moved pieces with the new file for it. */
function editsIn(
  tree: FileTree,
  anchors: Anchors,
  file: TextFile,
  moves: readonly Relocation[],
  to: Destinations,
): Edit[] {
  const { path, text } = file;
  const relinked = linksOf(file).flatMap((link) => {
    const move = moveAt(moves, file.placeAt(link.span[0]).line);
    const target = retarget(tree, anchors, file, link, move);
    return target === text.slice(...link.span) ? [] : { move, edit: { path, span: link.span, text: target } };
  });
  const byMove = groupBy(relinked, ({ move }) => move);
  const linksIn = (move?: Relocation): Replace[] => byMove.get(move)?.map(({ edit }) => edit) ?? [];
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const ofMoves = moves.flatMap((move): Edit[] => {
    const { piece } = move;
    const start = Math.max(file.offsetOf(piece.first), Number(text.startsWith("\uFEFF")));
    const end = file.offsetOf(piece.last) + file.line(piece.last).length;
    const inner = [...linksIn(move), ...otherPaths(tree, move)].map(
      (edit): Replace => ({ ...edit, span: [edit.span[0] - start, edit.span[1] - start] }),
    );
    const moved = withReplacements(text.slice(start, end), inner, tree.show(path));
    const definitions = definitionsFor(tree, anchors, move, moved);
    const { header = "", companions = [] } = to.dress?.(piece, move.to) ?? {};
    const lines = [header.replaceAll("\n", lineEnd) + moved, ...(definitions.length ? ["", ...definitions] : []), ""];
    return [
      { path: move.to, content: lines.join(lineEnd) },
      ...companions,
      { path, span: [start, end], text: pointerOf(piece, move.to) },
    ];
  });
  return [...ofMoves, ...linksIn(undefined)];
}

/** The repository's Markdown files that may link to an anchor in another. They are read aside, as no agent opens them. */
const linkingFiles = oncePer((tree: FileTree): TextFile[] => {
  const aside = tree.over(tree.store);
  const paths = unique(
    findFiles(tree, (name) => /\.md[cx]?$/i.test(name)).flatMap((path) => aside.realPath(path) ?? []),
  );
  return paths.flatMap((path) => aside.readIfHolding(path, LINK_TO_AN_ANCHOR) ?? []).filter(({ isUtf8 }) => isUtf8);
});

/** The edits that make some moves, and keep every link working. */
export function relocate(tree: FileTree, moves: readonly Relocation[], to: Destinations): Edit[] {
  const byFile = groupBy(moves, ({ piece }) => piece.file);
  const anchors = new Map([...byFile].map(([file, own]) => [file.path, anchorsAfter(file, own)]));
  const hasChanged = [...anchors.values()].some((places) => [...places].some(([old, { staying }]) => old !== staying));
  const others = hasChanged ? linkingFiles(tree).filter(({ path }) => !anchors.has(path)) : [];
  return [
    ...[...byFile].flatMap(([file, own]) => editsIn(tree, anchors, file, own, to)),
    ...others.flatMap((file) => editsIn(tree, anchors, file, [], to)).filter(({ path }) => !whyNotWritable(tree, path)),
  ];
}
