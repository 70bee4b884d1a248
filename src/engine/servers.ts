import { compareText, groupBy, unique } from "../base/collections.ts";
import { Policy } from "../config/policy.ts";
import { fingerprintOf } from "../manifests/fingerprint.ts";
import type { Server } from "../prompt/server.ts";
import { type ModelOptions, modelAgents } from "./model.ts";
import type { Project } from "./project.ts";

export interface ConfiguredServer {
  server: Server;
  fingerprint: string;
  /** The ids of the agents that use it. */
  agents: string[];
}

export interface Configured {
  /** The ids of all agents that were modelled, with or without servers. */
  agents: string[];
  servers: ConfiguredServer[];
}

/** The MCP servers that the agents start in `cwd` or any other start folder, each once. */
export function configuredServers(project: Project, cwd: string, options: ModelOptions): Configured {
  const { tree, config } = project;
  const policy = new Policy(tree, config);
  // An agent may start a server in a script that it would first ask about in a terminal.
  const prompts = (["interactive", "headless"] as const).flatMap(
    (mode) => modelAgents(project, policy, { ...options, mode }, { folders: [cwd], everywhere: true }).prompts,
  );
  const uses = prompts.flatMap(({ agent, sources }) =>
    sources.flatMap(({ server }) => (server ? { agent, server, fingerprint: fingerprintOf(tree, server) } : [])),
  );
  const servers = [...groupBy(uses, ({ server, fingerprint }) => `${fingerprint} ${server.name}`).values()].map(
    (group) => ({
      server: group[0].server,
      fingerprint: group[0].fingerprint,
      agents: unique(group.map(({ agent }) => agent.id)),
    }),
  );
  return {
    agents: unique(prompts.map(({ agent }) => agent.id)),
    servers: servers.sort((a, b) => compareText(a.server.name, b.server.name)),
  };
}
