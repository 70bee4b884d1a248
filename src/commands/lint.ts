import { UsageError } from "../base/usage-error.ts";
import { readBaseline, writeBaseline } from "../compare/baseline.ts";
import { changedChecks } from "../compare/changed-checks.ts";
import { asKnown } from "../compare/known-findings.ts";
import { commitTree, lastCommitTree, mergeBase, stagedTree } from "../compare/revisions.ts";
import { compareWithBase, withLossesSince } from "../compare/with-base.ts";
import { applyBaseline, portableFindings } from "../compare/with-baseline.ts";
import { givenPath, type OpenOptions, openTree, sessionOn } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import { uncomparedSubmodules } from "../files/git-submodules.ts";
import type { Finding } from "../findings/finding.ts";
import { strictly, withoutYielding } from "../findings/gate.ts";
import { byHarm } from "../findings/ranking.ts";
import type { Linted } from "../findings/result.ts";
import { withQuickRemedies, withTriedRemedies } from "../fix/remedies.ts";
import { summarizePrompt } from "./describe.ts";
import { showEdits } from "./describe-edits.ts";
import { summarizeManifest } from "./describe-manifest.ts";
import { planAgainstLosses } from "./describe-moves.ts";
import { summarizePlugins } from "./describe-plugins.ts";
import { leftOutOf } from "./left-out.ts";

export interface LintOptions extends Omit<OpenOptions, "mode"> {
  /** Keep only the findings for these files and folders. */
  paths?: readonly string[];
  /** Keep only what is new or worse since the merge base with this git ref. */
  base?: string;
  /** Judge the git index, not the working tree. */
  staged?: boolean;
  /** Make each finding that loses text an error. */
  strict?: boolean;
}

interface Base {
  ref: string;
  commit: string;
  tree: FileTree;
}

interface Gate {
  strict?: boolean;
  base?: Base;
  /** Someone waits for the answer, so a large repository's remedies are not tried. */
  isQuick?: boolean;
}

/** A session's findings, less those that its baseline or a base knows, with remedies that were tried. */
export function lintSession(present: Session, { strict, base, isQuick }: Gate = {}): Linted {
  const compared = base && compareWithBase(present, base.tree);
  const session = compared?.session ?? present;
  const { tree, traitsOf } = session;
  const { prompts, installs, manifests, findings: all } = session.analyze();
  const rate = (some: readonly Finding[]): Finding[] => (strict ? some.map(strictly) : [...some]);
  const { findings, baselined } = applyBaseline(session, compared?.fresh ?? all);
  const shown = withoutYielding(rate(findings), traitsOf).sort(byHarm(traitsOf));
  const leftOut = leftOutOf(session, (hidden) => rate(compared?.freshAmong(hidden) ?? hidden));
  const checks = base && { ref: base.ref, commit: base.commit, ...changedChecks(base.tree, session) };
  const remedied = (isQuick ? withQuickRemedies : withTriedRemedies)(session, shown);
  return {
    schemaVersion: 1,
    root: tree.root,
    workload: session.workload,
    prompts: prompts.map((prompt) => summarizePrompt(session, prompt, compared?.earlier)),
    plugins: summarizePlugins(session, installs, compared?.earlier),
    manifests: manifests.map((manifest) => summarizeManifest(session, manifest, compared?.earlier)),
    findings: showEdits(tree, remedied),
    plan: planAgainstLosses(session, remedied),
    base: checks,
    baselined,
    leftOut,
  };
}

function filesReadBy(session: Session): string[] {
  session.analyze();
  return session.tree.opened.flatMap(({ path }) => session.tree.realPath(path) ?? []);
}

/**
 * Runs `lint` on the disk, with the revisions that apply. A caller that knows the merge base gives it as `baseCommit`,
 * since a shallow clone lacks the history to find it; `options.base` is then only its name. With
 * `headCommit`, that commit is judged in place of the working tree.
 */
export function lintOnDisk(
  options: LintOptions,
  { baseCommit, headCommit, isQuick }: { baseCommit?: string; headCommit?: string } & Pick<Gate, "isQuick"> = {},
): Linted {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const disk = openTree(paths, options);
  const staged = options.staged ? stagedTree(disk) : undefined;
  const judged = headCommit ? commitTree(disk, headCommit, false) : staged;
  const session = sessionOn(judged?.tree ?? disk, paths, options);
  const { base: ref, strict } = options;
  const commit = ref === undefined ? undefined : (baseCommit ?? mergeBase(disk.root, ref));
  const earlier = commit === undefined ? undefined : commitTree(disk, commit, !judged);
  const base = ref !== undefined && commit && earlier ? { ref, commit, tree: earlier.tree } : undefined;
  const last = staged && !base ? lastCommitTree(disk, filesReadBy(session)) : undefined;
  const result = lintSession(last ? withLossesSince(session, last.tree) : session, { strict, base, isQuick });
  for (const revision of [earlier, last, judged]) revision?.checkComplete();
  const submodules = commit ? uncomparedSubmodules(disk, commit, Boolean(judged), headCommit) : [];
  return { ...result, leftOut: { ...result.leftOut, submodules: submodules.map(disk.show) } };
}

/** Records the present findings as known, and gives their number. */
export function updateBaseline(options: LintOptions): number {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const disk = openTree(paths, options);
  if (paths.some((path) => path !== disk.root))
    throw new UsageError("A baseline covers the whole repository. Leave out the paths.");
  const findings = portableFindings(sessionOn(options.staged ? stagedTree(disk).tree : disk, [], options));
  // A run for some agents knows nothing of the others.
  const ids = options.agents?.map((written) => written.split("@")[0]);
  const others = (ids?.length ? (readBaseline(disk) ?? []) : [])
    .map((known) => ({ ...known, agents: known.agents.filter((id) => !ids?.includes(id)) }))
    .filter(({ agents }) => agents.length > 0);
  writeBaseline(disk, [...findings.map(asKnown), ...others]);
  return findings.length;
}
