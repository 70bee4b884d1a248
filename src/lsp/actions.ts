import type { Range } from "vscode-languageserver";
import { UsageError } from "../base/usage-error.ts";
import { quote } from "../base/words.ts";
import type { ChangeSet, Edit } from "../edits/edit.ts";
import type { Session } from "../engine/session.ts";
import { type Finding, isSameFinding } from "../findings/finding.ts";
import { plainTitle } from "../fix/moves/pieces.ts";
import { movablePieceAt, planMoves } from "../fix/moves/plan.ts";
import { defaultPlanOf } from "../fix/moves/remedy.ts";
import { changesOf, tryEdits } from "../fix/trial.ts";
import { redact } from "../parse/secrets.ts";
import { pathOf } from "./diagnostics.ts";
import { sentFile } from "./sizes.ts";
import type { View } from "./workspace.ts";

const OPTIMIZE = "Move sections out until no text is lost, as agent-budget optimize does";

/** Editors ask for these at each move of the cursor, so the change itself is worked out only for the one that is chosen. */
export interface Offer {
  title: string;
  kind: "quickfix" | "refactor.extract";
  isPreferred?: boolean;
  /** Throws a `UsageError` that says why, where it cannot be made. */
  changes(): ChangeSet;
}

function compiled(session: Session, edits: readonly Edit[]): ChangeSet {
  const changes = changesOf(session, edits);
  if ("refusal" in changes) throw new UsageError(`That cannot be done: ${changes.refusal}.`);
  return changes;
}

/** A mechanical repair is offered on suspicion, so it is tried first. */
function repairs(session: Session, finding: Finding, edits: readonly Edit[]): boolean {
  const trial = tryEdits(session, edits);
  return !("refusal" in trial) && trial.effect.ended.some((each) => isSameFinding(each, finding));
}

function remediesOf(session: Session, finding: Finding): Offer[] {
  const plan: Offer = {
    title: OPTIMIZE,
    kind: "quickfix",
    changes() {
      const { moves, trial } = defaultPlanOf(session);
      if (moves.length === 0) throw new UsageError('Nothing can move. "agent-budget optimize" says why.');
      return trial.changes;
    },
  };
  const remedies = finding.remedies.flatMap(({ text, edits = [], safe }): Offer[] =>
    edits.length > 0 && (!safe || repairs(session, finding, edits))
      ? [
          {
            title: redact(text).replace(/\.$/, ""),
            kind: "quickfix",
            isPreferred: safe,
            changes: () => compiled(session, edits),
          },
        ]
      : [],
  );
  return finding.excesses?.length ? [plan, ...remedies] : remedies;
}

function sectionMove(session: Session, path: string, line: number): Offer[] {
  const piece = sentFile(session, path) && movablePieceAt(session, { path, line });
  if (!piece) return [];
  const title = `Move ${quote(redact(plainTitle(piece.title)))} out to a file that is read on demand`;
  const changes = (): ChangeSet => {
    const { moves, trial } = planMoves(session, { only: { path, line } });
    if (moves.length === 0) throw new UsageError("This section cannot move.");
    return trial.changes;
  };
  return [{ title, kind: "refactor.extract", changes }];
}

/** While one of our files has a mistake, the session holds an earlier text of it, so an edit would land in the wrong place. */
function sparingFaults(offer: Offer, { session: { tree }, faults }: View): Offer {
  const changes = (): ChangeSet => {
    const all = offer.changes();
    const fault = faults.find(({ at }) => all.has(tree.realPath(at.path) ?? at.path));
    if (fault) throw new UsageError(`Mend ${tree.show(fault.at.path)} first.`);
    return all;
  };
  return { ...offer, changes };
}

/** What can be done about these lines of the file at a real path. */
export function offersAt(view: View, path: string, { start, end }: Range): Offer[] {
  const { session, findings } = view;
  const here = findings.filter(
    (finding) => finding.line <= end.line + 1 && start.line < finding.endLine && pathOf(session.tree, finding) === path,
  );
  const all = [
    ...here.flatMap((finding) => remediesOf(session, finding)),
    ...sectionMove(session, path, start.line + 1),
  ];
  return [...new Map(all.map((offer) => [offer.title, sparingFaults(offer, view)])).values()];
}
