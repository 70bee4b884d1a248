import { UsageError } from "../base/usage-error.ts";
import { lintProject } from "../engine/lint.ts";
import type { ModelOptions } from "../engine/model.ts";
import { givenPath, openTree, type Project, type ProjectOptions, projectOf } from "../engine/project.ts";
import type { DetailedFinding } from "../findings/finding.ts";
import type { DetailedLintResult } from "../findings/result.ts";
import { withRemedies } from "../fix/remedies.ts";
import { readBaseline, writeBaseline } from "./baseline.ts";
import { sortOut } from "./known-findings.ts";
import { commitTree, mergeBase, portableTree, stagedTree } from "./revisions.ts";
import { lintAgainst } from "./with-base.ts";

export interface LintOptions extends ProjectOptions, Omit<ModelOptions, "mode"> {
  /** Keep only the findings for these files and folders. */
  paths?: readonly string[];
  /** Keep only what is new or worse since the merge base with this git ref. */
  base?: string;
  /** Judge the git index, not the working tree. */
  staged?: boolean;
}

/** What every clone of the repository would find. */
export function portableFindings(project: Project, options: ModelOptions): DetailedFinding[] {
  return lintProject({ tree: portableTree(project.tree), config: project.config, env: {} }, [], options).findings;
}

/** Leaves out the findings that the repository's baseline knows. */
export function applyBaseline(project: Project, result: DetailedLintResult, options: ModelOptions): DetailedLintResult {
  const known = readBaseline(project.tree);
  if (!known) return result;
  let { fresh, hasWorse } = sortOut(result.findings, known);
  if (hasWorse) {
    // Local files, or a longer path to the checkout, can make a finding look worse than it is for everyone.
    const portable = portableFindings(project, options);
    const { fresh: worse } = sortOut(portable, known);
    const unchanged = portable.filter((finding) => !worse.includes(finding));
    fresh = sortOut(result.findings, [
      ...known,
      ...unchanged.map((finding) => ({ ...finding, amount: Infinity })),
    ]).fresh;
  }
  return { ...result, findings: fresh, baselined: result.findings.length - fresh.length };
}

/**
 * Runs `lint` on the disk, with the revisions and the baseline that apply. A caller that knows the merge base gives it
 * as `baseCommit`, since a shallow clone lacks the history to find it; `options.base` is then only its name.
 */
export function check(options: LintOptions, baseCommit?: string): DetailedLintResult {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const disk = openTree(paths, options);
  const staged = options.staged ? stagedTree(disk) : undefined;
  const project = projectOf(staged?.tree ?? disk, options);
  let result: DetailedLintResult;
  if (options.base === undefined) {
    result = lintProject(project, paths, options);
  } else {
    const commit = baseCommit ?? mergeBase(disk.root, options.base);
    const { tree, checkComplete } = commitTree(disk, commit, !staged);
    const configPath = options.config && givenPath(options.config, options);
    result = lintAgainst({ ref: options.base, commit, tree, configPath }, project, paths, options);
    checkComplete();
  }
  staged?.checkComplete();
  result = applyBaseline(project, result, options);
  return { ...result, findings: withRemedies(project, options, result.findings) };
}

/** Records the present findings as known, and gives their number. */
export function updateBaseline(options: LintOptions): number {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const disk = openTree(paths, options);
  if (paths.some((path) => path !== disk.root))
    throw new UsageError("A baseline covers the whole repository. Leave out the paths.");
  const project = projectOf(options.staged ? stagedTree(disk).tree : disk, options);
  const findings = portableFindings(project, options);
  // A run for some agents knows nothing of the others.
  const ids = options.agents?.map((written) => written.split("@")[0]);
  const others = (ids?.length ? (readBaseline(disk) ?? []) : [])
    .map((known) => ({ ...known, agents: known.agents.filter((id) => !ids?.includes(id)) }))
    .filter(({ agents }) => agents.length > 0);
  writeBaseline(disk, [...findings, ...others]);
  return findings.length;
}
