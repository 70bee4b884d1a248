import { AGENTS } from "../agents/index.ts";
import { oncePer } from "../base/collections.ts";
import { isWithin } from "../files/paths.ts";
import { uncheckedIgnoreFiles } from "../files/search.ts";
import type { Finding } from "../findings/finding.ts";
import { byHarm } from "../findings/ranking.ts";
import { isAboutSuppressions, type Observation, type Rule, type RuleContext } from "../findings/rule.ts";
import { findManifests } from "../manifests/find.ts";
import { allPrompts } from "../prompt/install.ts";
import { type Installed, modelInstalls } from "./installs.ts";
import type { Modelled } from "./model.ts";
import { filesOf } from "./rule-files.ts";
import { type Judged, runRules } from "./run-rules.ts";
import type { Session } from "./session.ts";
import { ownershipOf } from "./start-folders.ts";
import { unusedComments } from "./suppressions.ts";
import { uncheckedIn } from "./unchecked.ts";

export interface Analysis extends Modelled, Pick<RuleContext, "installs" | "manifests" | "descriptionCaps"> {
  /** Only manifests were named, so no agent was modelled. */
  isServerOnly: boolean;
  /** Worst first. The rules run when this or `hidden` is first asked for. */
  readonly findings: readonly Finding[];
  readonly hidden: Judged["hidden"];
  /** The findings of the whole repository, whichever paths were named. */
  readonly everywhere: readonly Finding[];
  /** Runs only these rules, perhaps with facts that the engine does not have. */
  judge(rules: readonly Rule[], facts?: Partial<RuleContext>): Judged;
}

const NOTHING: Modelled = { prompts: [], problems: [], workspaces: [], skippedFolders: [], omittedAgents: [] };

const NOTHING_INSTALLED: Installed = { installs: [], problems: [], unchecked: [] };

const DESCRIPTION_CAPS = AGENTS.flatMap((agent) =>
  agent.toolDescriptionCap ? { agent, limit: agent.toolDescriptionCap } : [],
);

const TOOL_HABITS = new Map(AGENTS.flatMap(({ id, toolHabits }) => (toolHabits ? [[id, toolHabits] as const] : [])));

/** The folders among the paths that the user named. Agents are started in them too. */
function givenFolders({ tree, setup: { paths = [] } }: Session): string[] {
  return paths.filter((path) => tree.isFolder(path) && isWithin(path, tree.root));
}

/** The real paths of the files that the agents' models open by themselves, which include their configs. */
export function openedByAgents(session: Session): Set<string | undefined> {
  const { tree } = session;
  const unprompted = session.but({ tree: tree.over(tree.store) });
  unprompted.model({ folders: [], everywhere: true });
  return new Set(unprompted.tree.opened.map(({ path }) => tree.realPath(path)));
}

export function analyze(session: Session): Analysis {
  const { tree, policy, setup } = session;
  const { paths = [] } = setup;
  const folders = givenFolders(session);
  const isOwn = ownershipOf(tree, policy, folders);
  const wantsAll = paths.length === 0 || paths.includes(tree.root);
  const isGiven = (path?: string): boolean =>
    wantsAll || (path !== undefined && paths.some((given) => isWithin(path, given)));
  const isWanted = ({ at, cause }: Observation): boolean =>
    isGiven(at.path) || isGiven(tree.realPath(at.path)) || isGiven(cause?.path);

  const expectsTools = (path: string): boolean => policy.budget(path).mcp !== undefined;
  const isSingledOut = (path: string): boolean =>
    paths.length === 1 && !openedByAgents(session).has(tree.realPath(path));
  const manifests = findManifests(tree, paths, isOwn, expectsTools, isSingledOut).filter(({ path }) => isGiven(path));
  // Someone who names only manifests is asking about a server, not about the agents around it.
  const isServerOnly = paths.length > 0 && paths.every((given) => manifests.some(({ path }) => path === given));
  const outcome = isServerOnly ? NOTHING : session.model({ folders, everywhere: true });
  const { prompts, workspaces } = outcome;
  const installed = isServerOnly ? NOTHING_INSTALLED : modelInstalls(session, folders, prompts);
  const { installs } = installed;
  const problems = [...outcome.problems, ...installed.problems];
  const unchecked = [...uncheckedIn(tree, outcome, [...manifests, installed]), ...uncheckedIgnoreFiles(tree)];
  const isLoaded = (path: string): boolean =>
    allPrompts({ prompts, installs }).some(({ sources, passedOver }) =>
      [...sources, ...passedOver].some((each) => each.path === path),
    );
  const context: RuleContext = {
    root: tree.root,
    prompts,
    installs,
    problems,
    manifests,
    descriptionCaps: DESCRIPTION_CAPS,
    toolHabits: TOOL_HABITS,
    sharesRepository: ({ id }) => AGENTS.some((agent) => agent.id === id && !agent.workspaces),
    isInWorkspace: (path) => workspaces.some((workspace) => isWithin(path, workspace)),
    files: filesOf(tree),
    budget: policy.budget,
    workloadOf: session.workloadOf,
    target: setup.target,
    optionsOf(rule, path) {
      const { level, options } = policy.choice(rule, path);
      return level === "off" ? undefined : (options as typeof rule.options);
    },
    configPatterns: policy.patterns,
    unchecked: unchecked.filter(({ path }) => isOwn(path) || isLoaded(path)),
    show: tree.show,
    base: setup.base?.(session),
  };
  const judge: Analysis["judge"] = (rules, facts) =>
    runRules(session, { ...context, ...facts }, rules, { isWanted, unchecked });

  const all = oncePer((rules: readonly Rule[]): Judged => {
    const first = judge(rules.filter((rule) => !isAboutSuppressions(rule)));
    const late = judge(rules.filter(isAboutSuppressions), {
      suppressions: unusedComments(session, context, first.used),
    });
    return {
      findings: [...first.findings, ...late.findings].sort(byHarm(session.traitsOf)),
      hidden: [...first.hidden, ...late.hidden],
      used: first.used,
    };
  });
  return {
    ...outcome,
    isServerOnly,
    problems,
    installs,
    manifests,
    descriptionCaps: DESCRIPTION_CAPS,
    judge,
    get findings() {
      return all(session.rules).findings;
    },
    get everywhere() {
      const { findings, hidden } = all(session.rules);
      return [...findings, ...hidden.filter(({ by }) => by === "paths").map(({ finding }) => finding)];
    },
    get hidden() {
      return all(session.rules).hidden;
    },
  };
}
