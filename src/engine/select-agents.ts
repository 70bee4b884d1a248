import { AGENTS } from "../agents/index.ts";
import type { Agent, AgentContext } from "../agents/shared/agent.ts";
import { suggest, UsageError } from "../base/usage-error.ts";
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

function parseAgent(written: string, config: Config): Selection {
  const [id = "", version = configuredVersion(config, id)] = written.split(/@(.*)/);
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (!agent)
    throw new UsageError(
      `Unknown agent "${id}". ${suggest(
        id,
        AGENTS.map((known) => known.id),
      )}`,
    );
  if (version !== undefined && !/^\d+(?:\.\d+)*(?:[-+].+)?$/.test(version)) {
    throw new UsageError(
      `"${version}" in --agent ${written} is not a version. Write numbers and dots, or leave it out.`,
    );
  }
  return { agent, version };
}

/** The agents named in flags, else in the config, else those that the repository shows signs of. */
export function selectAgents(context: AgentContext, config: Config, flags: readonly string[] = []): Selection[] {
  const named = flags.length ? flags : Object.keys(config.agents ?? {}).filter((id) => config.agents?.[id]);
  if (named.length) return [...new Set(named)].map((written) => parseAgent(written, config));
  const detected = AGENTS.filter((agent) => agent.detect(context));
  return AGENTS.filter((agent) => config.agents?.[agent.id] !== false)
    .filter((agent) => detected.includes(agent) || agent.isAssumed?.(context, detected))
    .map((agent) => ({ agent, isAssumed: !detected.includes(agent) }));
}

/** What detection looks for, for the run in which it finds nothing. */
export function allMarks(): string {
  return AGENTS.map(({ marks }) => marks).join(", ");
}
