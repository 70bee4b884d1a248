import { AGENTS } from "../agents/index.ts";
import { FileTree } from "../files/file-tree.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { child } from "../files/paths.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { ToolList } from "../prompt/server.ts";
import { contextOf } from "./model.ts";
import { selectInstallers } from "./select-agents.ts";
import type { Session } from "./session.ts";

/** Agents put a server's name before each tool's, and a saved list has none. */
const TRIAL_NAME = "server";
const PROJECT = "/project";

/** Each agent's prompt in an empty project whose only config starts a server with these tools. */
export function tryServer(session: Session, list: ToolList): Prompt[] {
  const { config, setup } = session;
  const here = contextOf(session, setup, []);
  // The repository's choice of agents says nothing about those of the server's users.
  const selected = selectInstallers(config, setup.agents?.length ? setup.agents : AGENTS.map(({ id }) => id));
  return selected.flatMap(({ agent, version }) => {
    if (!agent.serverConfig) return [];
    const store = new MemoryStore([
      [child(PROJECT, ".git"), { folder: true }],
      [child(PROJECT, agent.serverConfig.path), agent.serverConfig.text(TRIAL_NAME)],
    ]);
    const tree = new FileTree(store, { root: PROJECT });
    const context = { ...here, tree, env: {}, version, isOwn: () => true, toolsOf: () => list };
    return agent.model(context, PROJECT).prompts;
  });
}
