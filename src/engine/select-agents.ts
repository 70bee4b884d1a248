import { customAgents } from "../agents/custom/index.ts";
import { AGENTS } from "../agents/index.ts";
import type { Agent, AgentContext } from "../agents/shared/agent.ts";
import { suggest, UsageError } from "../base/usage-error.ts";
import { list } from "../base/words.ts";
import type { Config } from "../config/config.ts";

export interface Selection {
  agent: Agent;
  version?: string;
  /** The repository has none of its own marks. */
  isAssumed?: boolean;
}

function configuredVersion(config: Config, id: string): string | undefined {
  const entry = config.agents?.[id];
  return typeof entry === "object" ? entry.version : undefined;
}

/** The agents that the config turns on. */
const listedIds = ({ agents = {} }: Config): string[] => Object.keys(agents).filter((id) => agents[id]);

/** An agent as the flags name it, so that a second run of its model keeps their version. */
export function asNamedIn(flags: readonly string[] | undefined, id: string): string {
  return flags?.find((written) => written.startsWith(`${id}@`)) ?? id;
}

function parseAgent(written: string, config: Config): Selection {
  const [id = "", version = configuredVersion(config, id)] = written.split(/@(.*)/);
  const agents = [...AGENTS, ...customAgents(config.customAgents)];
  const agent = agents.find((candidate) => candidate.id === id);
  if (!agent)
    throw new UsageError(
      `Unknown agent "${id}". ${suggest(
        id,
        agents.map((known) => known.id),
      )}`,
    );
  if (version !== undefined && !/^\d+(?:\.\d+)*(?:[-+].+)?$/.test(version)) {
    throw new UsageError(
      `"${version}" in --agent ${written} is not a version. Write numbers and dots, or leave it out.`,
    );
  }
  return { agent, version };
}

/** The agents named in the config, else those that the repository shows signs of. */
function knownAgents(context: AgentContext, config: Config): Selection[] {
  const named = listedIds(config);
  if (named.length) return named.map((id) => parseAgent(id, config));
  const detected = AGENTS.filter((agent) => agent.detect(context));
  return AGENTS.filter((agent) => config.agents?.[agent.id] !== false)
    .filter((agent) => detected.includes(agent) || agent.isAssumed?.(context, detected))
    .map((agent) => ({ agent, isAssumed: !detected.includes(agent) }));
}

/** The names of the agents that the repository shows signs of, where the config lists others and is silent on them. */
export function omittedAgents(context: AgentContext, { agents = {} }: Config): string[] {
  if (!Object.values(agents).some(Boolean)) return [];
  return AGENTS.filter((agent) => !(agent.id in agents) && agent.detect(context)).map(({ name }) => name);
}

/** The agents named in flags; else the known ones that are in use, and all of the user's own. */
export function selectAgents(context: AgentContext, config: Config, flags: readonly string[] = []): Selection[] {
  if (flags.length) return [...new Set(flags)].map((written) => parseAgent(written, config));
  return [...knownAgents(context, config), ...customAgents(config.customAgents).map((agent) => ({ agent }))];
}

/** The agents in which to try the repository's plugins. Their users need not be the repository's, so no marks are asked for. */
export function selectInstallers(config: Config, flags: readonly string[] = []): Selection[] {
  const named = flags.length ? flags : listedIds(config);
  if (named.length) return [...new Set(named)].map((written) => parseAgent(written, config));
  return AGENTS.filter(({ id }) => config.agents?.[id] !== false).map((agent) => ({ agent }));
}

/** What detection looks for, for the run in which it finds nothing: one mark of each agent, and a count of the rest. */
export function allMarks(): string {
  const marks = AGENTS.map((agent) => agent.marks);
  const ordered = [...marks.flatMap((own) => own.slice(0, 1)), ...marks.flatMap((own) => own.slice(1))];
  return list(ordered, AGENTS.length);
}
