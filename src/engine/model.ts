import type { AgentContext, Outcome } from "../agents/shared/agent.ts";
import { unique } from "../base/collections.ts";
import { count } from "../base/words.ts";
import { savedTools } from "../manifests/lock.ts";
import type { Mode, Prompt, Source } from "../prompt/prompt.ts";
import { installedAssumptions, installedVersion } from "./installed.ts";
import { linksAsText } from "./links-as-text.ts";
import { omittedAgents, selectAgents } from "./select-agents.ts";
import type { Session } from "./session.ts";
import { instructionFolders, ownershipOf, workspacesOf } from "./start-folders.ts";
import { strayFiles } from "./stray-files.ts";

export interface ModelOptions {
  /** Each `ID` or `ID@VERSION`, in place of detection. */
  agents?: readonly string[];
  /** A model to assume, in place of each agent's own setting. */
  model?: string;
  mode?: Mode;
}

export interface Starts {
  /** Absolute paths. */
  folders: readonly string[];
  /** Whether to try the root and every folder with an instruction file as well. */
  everywhere: boolean;
  /** Whether to leave out the nested files of templates and fixtures, as `everywhere` does. */
  skipsData?: boolean;
  reads?: readonly string[];
}

export interface Modelled extends Outcome {
  /** The folders below the root that are one agent's alone. */
  workspaces: readonly string[];
  /** Folders with an instruction file in which no agent was started, since they look like data or others' code. */
  skippedFolders: readonly string[];
  /** The names of the agents whose marks are here, and that the config's list leaves out. */
  omittedAgents: readonly string[];
}

export function unmeasuredServers({ sources }: Prompt, where = ""): string[] {
  const { length } = sources.filter(({ server }) => server && !server.isMeasured && server.delivery !== "none");
  return length ? [`the tools of ${count(length, "MCP server")} (run mcp snapshot${where})`] : [];
}

/** What the agents' models may know. `folders` are those that the user named. */
export function contextOf(
  { tree, policy, setup }: Session,
  { model, mode = "interactive" }: ModelOptions,
  folders: readonly string[],
  reads: readonly string[] = [],
): AgentContext {
  const { env = {}, toolsOf = (server) => savedTools(tree, server), readTable } = setup;
  return { tree, toolsOf, readTable, env, isOwn: ownershipOf(tree, policy, folders), model, mode, reads };
}

/** Runs each agent's model in each start folder. */
export function modelAgents(session: Session, options: ModelOptions, starts: Starts): Modelled {
  const { tree, policy } = session;
  const { folders, everywhere, skipsData = everywhere, reads } = starts;
  const shared = contextOf(session, options, folders, reads);
  const { isOwn } = shared;
  // A nested file among templates or fixtures is data, whose findings nobody would act on.
  const isInUse = ({ trigger, path = "" }: Source): boolean =>
    !trigger || isOwn(tree.root + path.slice(tree.root.length).replace(/\/\.[^/]+\/.*/, ""));
  const workspaces = everywhere ? workspacesOf(shared) : [];
  const skipped = new Set<string>();
  const outcomes = selectAgents(shared, policy.config, options.agents).flatMap(({ agent, version, isAssumed }) => {
    const context = version === undefined ? shared : { ...shared, version };
    const found = everywhere ? instructionFolders(agent, context, workspaces) : [];
    for (const folder of found) if (!isOwn(folder) && !policy.isIgnored(folder)) skipped.add(folder);
    const own = agent.startFolders ? unique([tree.root, ...folders, ...found.filter(isOwn)]) : [tree.root];
    const cwds = everywhere ? own : folders;
    const assumed = isAssumed ? [`that ${agent.name} is in use`] : [];
    const installed = version === undefined ? installedVersion(context, agent) : undefined;
    const notCounted = tree.seesOutside ? [] : ["home files (add --user)"];
    return cwds.map((cwd) => {
      const { prompts, problems, unchecked = [] } = agent.model(context, cwd);
      const strays = cwd === tree.root ? strayFiles(tree, agent, agent.workspaces?.(context) ?? [], prompts) : [];
      const labelled = prompts.map((prompt) => ({
        ...prompt,
        passedOver: strays.length ? [...prompt.passedOver, ...strays] : prompt.passedOver,
        prices: policy.config.prices,
        sources: skipsData ? prompt.sources.filter(isInUse) : prompt.sources,
        assumed: [...assumed, ...prompt.assumed, ...installedAssumptions(installed, prompt.version)],
        notCounted: [...prompt.notCounted, ...unmeasuredServers(prompt), ...notCounted],
      }));
      return {
        prompts: labelled,
        unchecked,
        problems: [...problems, ...labelled.flatMap((prompt) => linksAsText(tree, agent, prompt))],
      };
    });
  });
  return {
    prompts: outcomes.flatMap(({ prompts }) => prompts),
    problems: unique(outcomes.flatMap(({ problems }) => problems)),
    unchecked: unique(outcomes.flatMap(({ unchecked }) => unchecked)),
    workspaces,
    skippedFolders: [...skipped],
    omittedAgents: everywhere && !options.agents?.length ? omittedAgents(shared, policy.config) : [],
  };
}
