import { AGENTS } from "../agents/index.ts";
import { Policy } from "../config/policy.ts";
import { isWithin } from "../files/paths.ts";
import { sampleFiles, uncheckedIgnoreFiles } from "../files/search.ts";
import type { DetailedFinding } from "../findings/finding.ts";
import type { DetailedLintResult } from "../findings/result.ts";
import type { Observation, Rule, RuleContext } from "../findings/rule.ts";
import { findManifests } from "../manifests/find.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { summarizePrompt } from "./describe.ts";
import { summarizeManifest } from "./describe-manifest.ts";
import { wantedHistory } from "./history.ts";
import { type ModelOptions, modelAgents } from "./model.ts";
import type { Project } from "./project.ts";
import { runRules } from "./run-rules.ts";
import { ownershipOf } from "./start-folders.ts";
import { uncheckedIn } from "./unchecked.ts";

export interface Analysis {
  result: DetailedLintResult;
  /** In the order of the result's own. */
  prompts: readonly Prompt[];
}

export interface Modelled extends Pick<RuleContext, "prompts" | "manifests" | "descriptionCaps"> {
  /** Runs these rules, or all of them. */
  judge(rules?: readonly Rule[]): DetailedFinding[];
}

/** Models the whole repository, for the findings at, or caused by, these absolute paths. None means all. */
export function modelProject(
  project: Project,
  paths: readonly string[],
  options: ModelOptions,
  previous?: RuleContext["previous"],
): Modelled {
  const { tree, config } = project;
  const policy = new Policy(tree, config);
  const folders = paths.filter((path) => tree.isFolder(path) && isWithin(path, tree.root));

  const isGiven = (path?: string): boolean => path !== undefined && paths.some((given) => isWithin(path, given));
  const wantsAll = paths.length === 0 || paths.includes(tree.root);
  const isWanted = ({ at, cause }: Observation): boolean =>
    wantsAll || [at.path, tree.realPath(at.path), cause].some(isGiven);
  const expectsTools = (path: string): boolean => policy.budget(path).mcp !== undefined;
  const manifests = findManifests(tree, paths, ownershipOf(tree, policy, folders), expectsTools).filter(
    ({ path }) => wantsAll || isGiven(path),
  );
  // Someone who names only manifests is asking about a server, not about the agents around it.
  const isServerOnly = paths.length > 0 && paths.every((given) => manifests.some(({ path }) => path === given));
  const { prompts, problems, unchecked } = isServerOnly
    ? { prompts: [], problems: [], unchecked: [] }
    : modelAgents(project, policy, options, { folders, everywhere: true });
  const descriptionCaps = AGENTS.flatMap((agent) =>
    agent.toolDescriptionCap ? { agent, limit: agent.toolDescriptionCap } : [],
  );
  const context: RuleContext = {
    passedOverFile: ({ path }) => tree.read(path),
    sampleFiles: (most) => sampleFiles(tree, most),
    history: wantedHistory(project.history, policy),
    gaps: () =>
      [...uncheckedIn(tree, { prompts, problems, unchecked }, manifests), ...uncheckedIgnoreFiles(tree)].filter(
        ({ path }) => ownershipOf(tree, policy, folders)(path),
      ),
    root: tree.root,
    prompts,
    problems,
    previous,
    manifests,
    descriptionCaps,
    budget: policy.budget,
    show: tree.show,
  };
  return { prompts, manifests, descriptionCaps, judge: (rules) => runRules(tree, context, policy, isWanted, rules) };
}

export function analyzeProject(
  project: Project,
  paths: readonly string[],
  options: ModelOptions,
  previous?: RuleContext["previous"],
): Analysis {
  const { tree } = project;
  const { prompts, manifests, descriptionCaps, judge } = modelProject(project, paths, options, previous);
  const result: DetailedLintResult = {
    schemaVersion: 1,
    root: tree.root,
    prompts: prompts.map((prompt) => summarizePrompt(tree, prompt)),
    manifests: manifests.map((manifest) => summarizeManifest(manifest, tree.show(manifest.path), descriptionCaps)),
    findings: judge(),
  };
  return { result, prompts };
}

export function lintProject(project: Project, paths: readonly string[], options: ModelOptions): DetailedLintResult {
  return analyzeProject(project, paths, options).result;
}
