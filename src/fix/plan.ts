import { groupBy } from "../base/collections.ts";
import { sortOut } from "../compare/known-findings.ts";
import { whyNotWritable } from "../edits/commit.ts";
import { lintProject } from "../engine/lint.ts";
import type { ModelOptions } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isWithin } from "../files/paths.ts";
import { type DetailedFinding, SEVERITIES } from "../findings/finding.ts";
import { type Fix, fixFor } from "./fixes.ts";
import { withRemedies } from "./remedies.ts";
import { withEdits } from "./what-if.ts";

/** One fix can uncover the next. */
const MOST_ROUNDS = 5;

export interface FixOptions extends ModelOptions {
  /** Also make the changes that alter what an agent does. */
  isUnsafe?: boolean;
}

export interface Plan {
  /** New texts by real path. */
  edits: Map<string, string>;
  applied: Fix[];
  /** Those that did not help, made something worse, or would write where we may not. */
  dropped: Fix[];
  /** How many more `isUnsafe` would try. */
  unsafeCount: number;
}

interface State {
  project: Project;
  findings: DetailedFinding[];
  edits: Map<string, string>;
}

/** Text that is not UTF-8 would not survive being written back. */
function isEditable(tree: FileTree, path: string): boolean {
  const file = tree.read(path);
  return !whyNotWritable(tree, path) && (file ? Buffer.from(file.text).equals(file.bytes) : !tree.exists(path));
}

/** A safe fix may add nothing. An unsafe one may trade its finding for a milder one, as a raised cap does. */
function isImprovement(
  before: readonly DetailedFinding[],
  after: readonly DetailedFinding[],
  fixes: readonly Fix[],
): boolean {
  const rank = ({ severity }: DetailedFinding): number => SEVERITIES.indexOf(severity);
  const mildest = Math.max(...fixes.map(({ isSafe, finding }) => (isSafe ? SEVERITIES.length : rank(finding))));
  // A skill that loads again makes the prompt larger, which is no reason to leave it broken.
  const tolerated = before.map((finding) =>
    finding.severity === "error" ? finding : { ...finding, amount: Infinity },
  );
  const remains = ({ finding }: Fix): boolean =>
    after.some(
      (other) =>
        other.rule === finding.rule &&
        other.path === finding.path &&
        other.subject === finding.subject &&
        rank(other) <= rank(finding),
    );
  return !fixes.some(remains) && sortOut(after, tolerated).fresh.every((finding) => rank(finding) > mildest);
}

function attempt(state: State, fixes: readonly Fix[], options: ModelOptions): State | undefined {
  let { project } = state;
  const edits = new Map(state.edits);
  for (const fix of fixes) {
    const own = fix.editsIn(project);
    if (!own || [...own.keys()].some((path) => !isEditable(project.tree, path))) return undefined;
    for (const [path, text] of own) edits.set(project.tree.realPath(path) ?? path, text);
    project = withEdits(project, own);
  }
  const { findings } = lintProject(project, [], options);
  return isImprovement(state.findings, findings, fixes) ? { project, findings, edits } : undefined;
}

/** Works out, in memory, the fixes for the findings at or caused by these absolute paths. None means all. */
export function planFixes(project: Project, paths: readonly string[], options: FixOptions): Plan {
  const { tree } = project;
  const shown = paths.map(tree.show);
  const isAsked = ({ path, cause = path }: DetailedFinding): boolean =>
    shown.length === 0 || shown.some((given) => given === "." || isWithin(path, given) || isWithin(cause, given));
  let state: State = { project, findings: lintProject(project, [], options).findings, edits: new Map() };
  const plan: Plan = { edits: state.edits, applied: [], dropped: [], unsafeCount: 0 };

  for (let round = 0, progress = -1; round < MOST_ROUNDS && plan.applied.length > progress; round++) {
    progress = plan.applied.length;
    const findings = state.findings.filter(isAsked);
    const all = (options.isUnsafe ? withRemedies(state.project, options, findings) : findings).flatMap(
      (finding) => fixFor(state.project, finding) ?? [],
    );
    // The files that one cause starves share one fix.
    const distinct = [
      ...groupBy(all, (fix) => (fix.finding.cause ? `${fix.finding.cause} ${fix.done}` : fix)).values(),
    ].map(([fix]) => fix);
    const fixes = distinct.filter(({ isSafe }) => isSafe || options.isUnsafe);
    [plan.dropped, plan.unsafeCount] = [[], distinct.length - fixes.length];

    // Halving finds the bad ones in few runs, and where all is well there is one.
    const tryAll = (some: readonly Fix[]): void => {
      const next = some.length ? attempt(state, some, options) : state;
      if (next) {
        state = next;
        plan.applied.push(...some);
      } else if (some.length === 1) {
        plan.dropped.push(...some);
      } else {
        for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) tryAll(half);
      }
    };
    tryAll(fixes.filter(({ isSafe }) => isSafe));
    if (plan.applied.length > progress) continue;
    // One at a time, since each may trade against its own severity alone.
    for (const fix of fixes.filter(({ isSafe }) => !isSafe)) {
      if (state.findings.some(({ rule, path }) => rule === fix.finding.rule && path === fix.finding.path))
        tryAll([fix]);
    }
  }
  return { ...plan, edits: new Map([...state.edits].filter(([path, text]) => tree.read(path)?.text !== text)) };
}
