import type { Session } from "../engine/session.ts";
import type { Finding } from "../findings/finding.ts";
import type { MoveDetail } from "../findings/result.ts";
import { plainTitle, textOf } from "../fix/moves/pieces.ts";
import type { Move } from "../fix/moves/plan.ts";
import { defaultPlanOf } from "../fix/moves/remedy.ts";
import { countTokens } from "../tokens/count.ts";

export function describeMove({ tree }: Session, { piece, to, reason }: Move): MoveDetail {
  const { file, first, last, title } = piece;
  const place = { path: tree.show(file.path), line: first, endLine: last };
  return { ...place, heading: plainTitle(title), to: tree.show(to), tokens: countTokens(textOf(piece)), reason };
}

/** The moves that `optimize` would make, if a trial has shown that they end one of these losses. */
export function planAgainstLosses(session: Session, findings: readonly Finding[]): MoveDetail[] | undefined {
  const helps = findings.some(
    ({ loss, remedies }) => loss && remedies.some(({ kind, effect }) => kind === "move" && effect),
  );
  return helps ? defaultPlanOf(session).moves.map((move) => describeMove(session, move)) : undefined;
}
