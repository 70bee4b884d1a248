import { cached, oncePer, sum } from "../../base/collections.ts";
import { dirname, isWithin, join } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { type FileSourceOptions, fileSource } from "../shared/sources.ts";
import type { GeminiConfig } from "./config.ts";
import { MARKERS, READ_LIMITS } from "./data.ts";
import { type Appearance, type Expansion, expand, markerPiece, type Piece } from "./imports.ts";
import { contextFolders, pathsDownTo, takeNew } from "./instructions.ts";
import { bytesOf, headOf, sourcesOf } from "./pieces.ts";

/** What a read gives before any cut by size: the first lines, each up to a length, with plain line ends. */
function readPieces(part: Appearance): Piece[] {
  const { file } = part;
  const { lines, lineLength } = READ_LIMITS;
  let isPartial = file.placeAt(file.text.length).line > lines;
  const pieces: Piece[] = [];
  for (let line = 1; line <= Math.min(file.lineCount, lines); line++) {
    const [start, { length }] = [file.offsetOf(line), file.line(line)];
    pieces.push({ part, span: [start, start + Math.min(length, lineLength)] }, { part, bytes: 1, tokens: 0 });
    if (length <= lineLength) continue;
    pieces.push(markerPiece(part, MARKERS.longLine));
    isPartial = true;
  }
  return isPartial ? [markerPiece(part, MARKERS.partialRead), ...pieces] : pieces;
}

function readSource(file: TextFile, pieces: readonly Piece[], cut: FileSourceOptions["cut"]): Source {
  const claims = [{ path: file.path, wanted: file.lineCount, spent: Math.min(file.lineCount, READ_LIMITS.lines) }];
  const budget = budgetOf({ name: "one read", covers: "file", unit: "line", limit: READ_LIMITS.lines, claims });
  const amount = budget.wanted - budget.limit;
  return fileSource(file, {
    kind: "other",
    load: "on-demand",
    kept: pieces
      .flatMap(({ span }) => (span ? [span] : []))
      .map(([start, end]) => [start, end + Number(start === end)]),
    text: pieces.flatMap(({ span }) => (span ? file.text.slice(...span) : [])).join("\n"),
    wrapperTokens: sum(pieces, (piece) => (piece.span ? 0 : piece.tokens)),
    cut: cut ?? (amount > 0 ? { budget, amount } : undefined),
  });
}

/** Context files are appended to the read's result before that is cut, so a large read loses them for good. */
function resultOf(file: TextFile, discovered: Piece[]): Source[] {
  const part = { file, importedBy: [] };
  const [first] = discovered;
  const added = first
    ? [markerPiece(first.part, MARKERS.discovered), ...discovered, markerPiece(first.part, MARKERS.discoveredEnd)]
    : [];
  const own = readPieces(part);
  const all = [...own, ...added];
  const wanted = sum(all, bytesOf);
  const limit = READ_LIMITS.resultBytes;
  const kept = wanted > limit ? headOf(all, READ_LIMITS.keptBytes) : all;
  const ownKept = kept.filter((piece) => piece.part === part);
  const claims = [{ path: file.path, wanted, spent: Math.min(wanted, limit) }];
  const budget = budgetOf({ name: "a tool's result", covers: "file", unit: "byte", limit, claims });
  const amount = sum(own, bytesOf) - sum(ownKept, bytesOf);
  return [
    readSource(file, ownKept, amount ? { budget, amount } : undefined),
    ...sourcesOf(added, { load: "on-demand" }, { kept, budget }),
  ];
}

const waitingSources = oncePer((_: Expansion) => new Map<string, Source[]>());

/** The files that were read with what they brought in, then the context files that a read may still bring. */
export function loadOnDemand(
  context: AgentContext,
  config: GeminiConfig,
  atStart: ReadonlySet<string | undefined>,
): Loaded {
  const { tree } = context;
  const loaded = new Set(atStart);
  const expansions: Expansion[] = [];
  const workspaceOf = (path: string): string | undefined =>
    config.isTrusted ? config.workspace.findLast((folder) => isWithin(path, folder)) : undefined;
  const discover = (paths: string[]): Expansion[] => {
    const found = takeNew(tree, paths, loaded).map((file) => expand(tree, file, "tree", config.markers));
    expansions.push(...found);
    return found;
  };

  const read = context.reads.flatMap((path) => {
    const [file, workspace] = [tree.read(path), workspaceOf(path)];
    if (!file) return [];
    const found = workspace ? discover(pathsDownTo(context, config, workspace, dirname(path))) : [];
    return resultOf(
      file,
      found.flatMap(({ pieces }) => pieces),
    );
  });
  const folders = contextFolders(tree, config.fileNames).filter(
    (folder) => workspaceOf(folder) && context.isOwn(folder),
  );
  const waiting = folders.flatMap((folder) =>
    discover(config.fileNames.map((name) => join(folder, name))).flatMap((expansion) =>
      cached(waitingSources(expansion), folder, () => {
        const when = `a file under ${tree.show(folder)} is read`;
        const trigger = { when, matches: (path: string) => isWithin(path, folder) };
        return sourcesOf(expansion.pieces, { load: "on-demand", trigger });
      }),
    ),
  );
  return merged([{ sources: [...read, ...waiting] }, ...expansions]);
}
