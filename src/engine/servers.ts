import type { Outcome } from "../agents/shared/agent.ts";
import { compareText, groupBy, unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename, isWithin } from "../files/paths.ts";
import { fingerprintOf } from "../manifests/fingerprint.ts";
import type { Server } from "../prompt/server.ts";
import { modelInstalls } from "./installs.ts";
import type { Session } from "./session.ts";
import { uncheckedIn } from "./unchecked.ts";

export interface ConfiguredServer {
  server: Server;
  fingerprint: string;
  /** The ids of the agents that use it. */
  agents: string[];
}

/** Something wrong with a config, behind which servers may be hidden from us. */
export interface ConfigFault {
  /** The file, the line and the cause, in whole sentences. */
  text: string;
  /** The id of the agent whose config it is, where that is known. */
  agent?: string;
  /** Nothing in the file is known. */
  isUnread: boolean;
}

export interface Configured {
  /** The ids of all agents that were modelled, with or without servers. */
  agents: string[];
  servers: ConfiguredServer[];
  faults: ConfigFault[];
}

const CONFIG_NAME = /\.(?:json[c5]?|toml|ya?ml)$/i;

function faultsOf(tree: FileTree, outcome: Outcome): ConfigFault[] {
  const unread = uncheckedIn(tree, outcome)
    // Agents keep their configs in hidden folders, and such a folder can be closed to us too.
    .filter(({ of, path }) => of === "content" && (CONFIG_NAME.test(path) || basename(path).startsWith(".")))
    .map(({ path, because, isHarmless }) => ({
      text: `${tree.show(path)} was not read: ${because}.`,
      isUnread: CONFIG_NAME.test(path) && !isHarmless,
    }));
  const invalid = outcome.problems
    .filter(({ kind }) => kind === "invalid-config" || kind === "invalid-mcp-manifest")
    .map(({ agent, at, message, subject, maxSeverity }) => {
      const [headline, ...details] = message(agent.name);
      const isCertain = maxSeverity === undefined || Boolean(tree.read(at.path)?.isUtf16);
      return {
        text: [`${tree.show(at.path)}:${at.line}: ${headline}.`, ...details.filter(Boolean)].join(" "),
        agent: agent.id,
        // Only a fault of the whole file has no subject.
        isUnread: CONFIG_NAME.test(at.path) && subject === undefined && isCertain,
      };
    });
  return [...unread, ...invalid];
}

/** The MCP servers that the agents start in `cwd` or any other start folder, each once. */
export function configuredServers(session: Session, cwd: string): Configured {
  const { tree } = session;
  // The saved tool lists are about to be replaced, so no fault may follow from them.
  const unmeasured = session.but({ toolsOf: () => undefined });
  // An agent may start a server in a script that it would first ask about in a terminal.
  const outcomes = (["interactive", "headless"] as const).map((mode) =>
    unmeasured.model({ folders: [cwd], everywhere: true }, { mode }),
  );
  const here = outcomes.flatMap((outcome) => outcome.prompts);
  // A marketplace holds many plugins, and its author asks about one by being in its folder.
  const { installs } = modelInstalls(unmeasured, [cwd], here);
  const prompts = [
    ...here,
    ...installs
      .filter(({ plugin }) => plugin.isMeantForAgent && isWithin(cwd, plugin.root))
      .map(({ prompt }) => prompt),
  ];
  const uses = prompts.flatMap(({ agent, sources }) =>
    sources.flatMap(({ server }) => (server ? { agent, server, fingerprint: fingerprintOf(tree, server) } : [])),
  );
  const servers = [...groupBy(uses, ({ server, fingerprint }) => `${fingerprint} ${server.name}`).values()].map(
    (group) => ({
      // Of the agents that share an entry, take one that gives the server more to start with.
      server: (group.find(({ server }) => server.processEnv) ?? group[0]).server,
      fingerprint: group[0].fingerprint,
      agents: unique(group.map(({ agent }) => agent.id)),
    }),
  );
  return {
    agents: unique(prompts.map(({ agent }) => agent.id)),
    servers: servers.sort((a, b) => compareText(a.server.name, b.server.name)),
    faults: outcomes.flatMap((outcome) => faultsOf(tree, outcome)),
  };
}
