import { groupBy, oncePer, unique } from "../../base/collections.ts";
import { count, list, quote } from "../../base/words.ts";
import type { Session } from "../../engine/session.ts";
import type { Finding, FindingRemedy } from "../../findings/finding.ts";
import { redact } from "../../parse/secrets.ts";
import { lengthOf, plainTitle } from "./pieces.ts";
import { type Move, planMoves } from "./plan.ts";

const MOST_NAMED = 3;

/** The plan that `optimize` makes with no options. */
export const defaultPlanOf = oncePer((session: Session) => planMoves(session));

function describe({ tree }: Session, own: readonly Move[], all: readonly Move[]): string {
  const largest = own.toSorted((a, b) => lengthOf(b.piece) - lengthOf(a.piece)).slice(0, MOST_NAMED);
  const named = own.filter((move) => largest.includes(move));
  const byFile = [...groupBy(named, ({ piece }) => piece.file.path)].map(([path, moves]) => {
    const sections = moves.map(
      ({ piece }) => `${quote(redact(plainTitle(piece.title)))} (lines ${piece.first}-${piece.last})`,
    );
    return `${list(sections)} of ${tree.show(path)}`;
  });
  const rest = all.filter((move) => !named.includes(move));
  const files = unique(rest.map(({ piece }) => piece.file)).length;
  const more = rest.length
    ? `, and ${count(rest.length, "more section")}${files > 1 ? ` of ${count(files, "file")}` : ""},`
    : "";
  const target =
    all.length > 1
      ? "files read on demand, and leaves a link to each"
      : "a file read on demand, and leaves a link to it";
  return `Run "agent-budget optimize". It moves ${byFile.join(", ")}${more} into ${target}.`;
}

/** The whole repository's plan of moves as a remedy, if it ends this finding. Its text leads with the finding's own files. */
export function moveRemedy(session: Session, finding: Finding): FindingRemedy | undefined {
  const { moves, edits, trial } = defaultPlanOf(session);
  const isEnded = trial.ended.some(
    ({ rule, path, line, subject }) =>
      rule === finding.rule && path === finding.path && line === finding.line && subject === finding.subject,
  );
  const paths = new Set(finding.excesses?.flatMap((excess) => excess.paths.map((path) => session.tree.realPath(path))));
  const own = moves.filter(({ piece }) => paths.has(piece.file.path));
  return isEnded && own.length
    ? { text: describe(session, own, moves), kind: "move", edits, effect: trial.effect }
    : undefined;
}
