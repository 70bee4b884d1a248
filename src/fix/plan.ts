import { groupBy } from "../base/collections.ts";
import { count } from "../base/words.ts";
import type { Edit } from "../edits/edit.ts";
import type { Session } from "../engine/session.ts";
import { compareSeverity, type Effect, type Finding, type FindingRemedy } from "../findings/finding.ts";
import { identityOf } from "../findings/identity.ts";
import { withJointRemedies } from "./joint-remedies.ts";
import { changesOf, type Trial, tryChanges } from "./trial.ts";

/** One fix can uncover the next. */
const MOST_ROUNDS = 5;

/** Each try takes a whole run, so the search for the bad ones among many fixes must end. */
const MOST_HALVINGS = 10;
/** More unsafe fixes of one rule than this are tried together. */
const MOST_TRIED_ALONE = 8;

/** A remedy with edits, and the findings that offer it. */
export interface Fix {
  findings: [Finding, ...Finding[]];
  remedy: FindingRemedy & { edits: readonly Edit[] };
}

export interface FixPlan {
  /** With all fixes made. Its `changes` are what to write. */
  session: Session;
  /** `tokens` is known for a fix that was tried alone, as each unsafe one is. */
  applied: (Fix & { tokens?: Effect["tokens"] })[];
  /** Each with the reason as a clause. */
  dropped: (Fix & { because: string })[];
  /** How many more an unsafe run would try. */
  unsafeCount: number;
}

/** Advice is for the user to weigh, and sections are moved by `optimize`, which shows its plan first. */
function fixesOf(findings: readonly Finding[]): Fix[] {
  const offers = findings.flatMap((finding) => {
    const usable = finding.remedies.filter(({ edits, safe }) => edits?.length && (safe || finding.severity !== "info"));
    const own = usable.filter(({ alsoFor }) => !alsoFor);
    const best = own.find(({ safe }) => safe) ?? own.find(({ ignoredFile }) => !ignoredFile) ?? own[0];
    return [...(best ? [best] : []), ...usable.filter(({ alsoFor }) => alsoFor)].map((remedy) => ({ finding, remedy }));
  });
  return [...groupBy(offers, ({ remedy }) => JSON.stringify(remedy.edits)).values()].map(
    (alike) => ({ findings: alike.map(({ finding }) => finding), remedy: alike[0].remedy }) as Fix,
  );
}

/** A safe fix may add no error or warning. An unsafe one may trade its finding for a milder one, as a raised cap does. */
function objectionTo(before: Session, trial: Trial, fixes: readonly Fix[]): string | undefined {
  const identity = identityOf(before.traitsOf);
  const ended = new Set(trial.ended.map(identity));
  const now = new Map(trial.session.analyze().everywhere.map((finding) => [identity(finding), finding]));
  const isEased = (finding: Finding): boolean =>
    ended.has(identity(finding)) ||
    compareSeverity(now.get(identity(finding))?.severity ?? "info", finding.severity) > 0;
  if (!fixes.every(({ findings }) => findings.some(isEased))) return "its fix does not end it";
  const tolerates = (added: Finding): boolean =>
    fixes.every(({ remedy, findings: [{ severity }] }) =>
      remedy.safe ? added.severity === "info" : compareSeverity(added.severity, severity) > 0,
    );
  // A skill that loads again makes the prompt larger, which is no reason to leave it broken. Losing more text is.
  const losesMore = (old: Finding): boolean =>
    old.loss !== undefined && (now.get(identity(old))?.harm?.value ?? 0) > (old.harm?.value ?? Infinity);
  const [added, worse] = [trial.added.find((each) => !tolerates(each)), before.analyze().everywhere.find(losesMore)];
  if (added) return `its fix would bring a new ${added.severity} in ${added.path} (${added.rule})`;
  return worse && `its fix would lose more text in ${worse.path} (${worse.rule})`;
}

function attempt(session: Session, fixes: readonly Fix[]): Trial | string {
  const ignored = fixes.find(({ remedy }) => remedy.ignoredFile)?.remedy.ignoredFile;
  if (ignored) return `its fix goes in ${ignored}, which git ignores, so other clones and CI would not get it`;
  const changes = changesOf(
    session,
    fixes.flatMap(({ remedy }) => remedy.edits),
  );
  if ("refusal" in changes) return changes.refusal;
  const trial = tryChanges(session, changes);
  return objectionTo(session, trial, fixes) ?? trial;
}

/** Whether the files that a fix edits are still as they were when its spans were worked out. */
function isCurrent(then: Session, now: Session, { remedy }: Fix): boolean {
  return remedy.edits.every((edit) => "key" in edit || then.tree.read(edit.path) === now.tree.read(edit.path));
}

/** Works out, in memory, the fixes for a session's findings. Unsafe ones alter what an agent does. */
export function planFixes(first: Session, isUnsafe = false): FixPlan {
  const plan: FixPlan = { session: first, applied: [], dropped: [], unsafeCount: 0 };
  let halvings = 0;
  for (let round = 0, progress = -1; round < MOST_ROUNDS && plan.applied.length > progress; round++) {
    progress = plan.applied.length;
    const start = plan.session;
    const all = fixesOf(withJointRemedies(start, start.analyze().findings, isUnsafe ? Infinity : 0));
    const [safe, unsafe] = [all.filter(({ remedy }) => remedy.safe), all.filter(({ remedy }) => !remedy.safe)];
    plan.dropped = [];
    plan.unsafeCount = isUnsafe ? 0 : unsafe.filter(({ remedy }) => !remedy.ignoredFile).length;

    // Halving finds the bad ones in few runs, and where all is well there is one.
    const tryAll = (offered: readonly Fix[]): void => {
      const fixes = offered.filter((fix) => isCurrent(start, plan.session, fix));
      const [only] = fixes;
      if (!only) return;
      const result = attempt(plan.session, fixes);
      if (typeof result !== "string") {
        plan.session = result.session;
        plan.applied.push(...(fixes.length > 1 ? fixes : [{ ...only, tokens: result.effect.tokens }]));
      } else if (fixes.length === 1) {
        plan.dropped.push({ ...only, because: result });
      } else if (++halvings > MOST_HALVINGS) {
        const because = `when it is made with ${count(fixes.length - 1, "other")}, ${result}`;
        plan.dropped.push(...fixes.map((fix) => ({ ...fix, because })));
      } else {
        for (const half of [fixes.slice(0, fixes.length >> 1), fixes.slice(fixes.length >> 1)]) tryAll(half);
      }
    };
    tryAll(safe);
    if (plan.applied.length > progress || !isUnsafe) continue;
    // Apart, since each may trade against its own severity alone.
    const identity = identityOf(start.traitsOf);
    const kinds = groupBy(unsafe, ({ findings: [{ rule, severity }] }) => `${rule} ${severity}`);
    for (const fixes of [...kinds.values()].flatMap((own): Fix[][] =>
      own.length > MOST_TRIED_ALONE ? [own] : own.map((fix) => [fix]),
    )) {
      const present = new Set(plan.session.analyze().findings.map(identity));
      tryAll(fixes.filter(({ findings }) => findings.some((finding) => present.has(identity(finding)))));
    }
  }
  return plan;
}
