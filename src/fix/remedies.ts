import { cached } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { type Finding, type FindingRemedy, isSameFinding } from "../findings/finding.ts";
import { distinctSources } from "../prompt/totals.ts";
import { withJointRemedies } from "./joint-remedies.ts";
import { moveRemedy } from "./moves/remedy.ts";
import { isTried, tokensAfter, trialCount, tryEdits } from "./trial.ts";

/** A trial takes as long as the run itself, so a large repository gets fewer. The worst findings go first. */
const TRIALS = { fewest: 1, most: 16, workInAll: 200 };
/** Past this much work, trials would be most of a run that someone waits for at a commit. */
const MOST_WORK_IN_A_HURRY = 50;
/** About so many files take as long to model as one prompt. */
const SOURCES_A_PROMPT = 5;

const RUN_OPTIMIZE =
  'Run "agent-budget optimize". It plans which sections to move into files read on demand, and shows the result before it writes.';

/** How long a run takes, in prompts. */
function workOf(session: Session): number {
  const { prompts, installs } = session.analyze();
  return (
    prompts.length + installs.length + distinctSources(prompts).filter(({ path }) => path).length / SOURCES_A_PROMPT
  );
}

function mostTrials(session: Session): number {
  return Math.min(TRIALS.most, Math.max(TRIALS.fewest, Math.floor(TRIALS.workInAll / workOf(session))));
}

/** Puts the plan of moves in place of the general advice to shed text, where the plan ends the finding. */
function withPlan(session: Session, finding: Finding): FindingRemedy[] {
  const { remedies } = finding;
  const planned = finding.excesses?.length ? moveRemedy(session, finding) : undefined;
  if (!planned) return remedies;
  const caveat = remedies.find(({ kind }) => kind === "move")?.caveat;
  return [{ ...planned, caveat }, ...remedies.filter(({ kind }) => kind !== "move")];
}

/** Fills in what each remedy does, by linting its edits in memory. Those that help one clone alone go last. */
export function withTriedRemedies(
  session: Session,
  findings: readonly Finding[],
  isWorthTrying = (_: Finding) => true,
): Finding[] {
  const most = mostTrials(session);
  const tried = (remedy: FindingRemedy): FindingRemedy => {
    const { edits, effect } = remedy;
    if (!edits?.length || effect || (trialCount(session) >= most && !isTried(session, edits))) return remedy;
    const trial = tryEdits(session, edits);
    return "refusal" in trial ? { ...remedy, ...trial } : { ...remedy, effect: trial.effect };
  };
  return withJointRemedies(session, findings, most).map(({ excesses, whatIf, ...finding }) => {
    const all = withPlan(session, { ...finding, excesses }).map((remedy) =>
      remedy.safe || isWorthTrying(finding) ? tried(remedy) : remedy,
    );
    const ends = ({ effect }: FindingRemedy): boolean =>
      effect?.ended.some((each) => isSameFinding(each, finding)) ?? false;
    // A mechanical repair is offered on suspicion, and stays only if it does repair. Half a way out yields to a whole one.
    const isInVain = (remedy: FindingRemedy): boolean =>
      Boolean(remedy.effect && !remedy.alsoFor && !ends(remedy) && (remedy.safe || all.some(ends)));
    const useful = all.every(isInVain) ? all : all.filter((remedy) => !isInVain(remedy));
    return { ...finding, remedies: useful.toSorted((a, b) => Number(!!a.ignoredFile) - Number(!!b.ignoredFile)) };
  });
}

/** Text says of a remedy only what it does to lost text, tokens and dollars. */
const hasFigureToGive = ({ loss, dollars, wasted, harm }: Finding): boolean =>
  Boolean(loss ?? dollars ?? wasted ?? harm?.unit === "token");

/**
 * As `withTriedRemedies`, but a large repository gets no trial and no plan, and so no claim of what a remedy ends.
 * A raised limit still says how many tokens it adds, for which the agents' models are enough.
 */
export function withQuickRemedies(session: Session, findings: readonly Finding[]): Finding[] {
  if (workOf(session) <= MOST_WORK_IN_A_HURRY) return withTriedRemedies(session, findings, hasFigureToGive);
  const instructions = distinctSources(session.analyze().prompts).filter(({ kind }) => kind === "instructions");
  const movable = new Set(instructions.map(({ path }) => path));
  const sizes = new Map<unknown, FindingRemedy["tokens"]>();
  return withJointRemedies(session, findings, 0).map(({ excesses, whatIf, ...finding }) => {
    const remedies = finding.remedies.map((remedy): FindingRemedy => {
      const { kind, edits } = remedy;
      if (kind === "move" && excesses?.some(({ paths }) => paths.some((path) => movable.has(path))))
        return { ...remedy, text: `${remedy.text} ${RUN_OPTIMIZE}` };
      if (kind !== "raise" || !edits?.length) return remedy;
      return { ...remedy, tokens: cached(sizes, edits, () => tokensAfter(session, edits, finding.agents)) };
    });
    return { ...finding, remedies };
  });
}
