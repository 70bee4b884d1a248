import { AGENTS } from "../agents/index.ts";
import type { Agent, AgentContext, Outcome } from "../agents/shared/agent.ts";
import { cached, oncePer, unique } from "../base/collections.ts";
import type { Unchecked } from "../base/limits.ts";
import { isWithin } from "../files/paths.ts";
import type { Budget } from "../prompt/budget.ts";
import type { Install } from "../prompt/install.ts";
import type { Installable } from "../prompt/plugin.ts";
import type { Problem } from "../prompt/problem.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { contextOf, unmeasuredServers } from "./model.ts";
import { type Selection, selectInstallers } from "./select-agents.ts";
import type { Session } from "./session.ts";
import { skillPacksIn } from "./skill-packs.ts";

export interface Installed {
  installs: readonly Install[];
  /** Of the plugins that are meant for the agent which trips over them. */
  problems: readonly Problem[];
  unchecked: readonly Unchecked[];
}

/** An author cannot change the users' settings, so no limit can be raised. */
function withFixedLimits(prompt: Prompt): Prompt {
  const copies = new Map<Budget, Budget>();
  const fixed = (budget: Budget): Budget => cached(copies, budget, () => ({ ...budget, raisedBy: undefined }));
  return {
    ...prompt,
    budgets: prompt.budgets.map(fixed),
    sources: prompt.sources.map((source) =>
      source.loss ? { ...source, loss: { ...source.loss, budget: fixed(source.loss.budget) } } : source,
    ),
  };
}

function installIn(session: Session, agent: Agent, bare: AgentContext, plugins: readonly Installable[]): Installed[] {
  const labelled = ([prompt]: Outcome["prompts"]): Prompt => ({ ...(prompt as Prompt), prices: session.config.prices });
  const without = plugins.length ? labelled(agent.model(bare, bare.tree.root).prompts) : undefined;
  return plugins.map((plugin) => {
    const { prompts, problems, unchecked = [] } = agent.model({ ...bare, installed: plugin }, bare.tree.root);
    const own = withFixedLimits(labelled(prompts));
    const notCounted = [...own.notCounted, ...unmeasuredServers(own, " in the plugin's folder")];
    const prompt = { ...own, cwd: plugin.root, installed: plugin, notCounted };
    const isInRepository = ({ at }: Problem): boolean => isWithin(at.path, session.tree.root);
    return {
      installs: [{ plugin, prompt, without: without as Prompt }],
      problems: plugin.isMeantForAgent ? problems.filter(isInRepository) : [],
      unchecked,
    };
  });
}

/** Models each plugin and skill pack of the repository as if it alone were installed, in each agent that can install it. */
export function modelInstalls(session: Session, folders: readonly string[], prompts: readonly Prompt[]): Installed {
  const { setup, config, tree } = session;
  const here = contextOf(session, setup, folders);
  const pluginsOf = oncePer((agent: Agent) =>
    (agent.installables?.(here) ?? []).filter(({ root }) => here.isOwn(root)),
  );
  const packs = skillPacksIn(here, AGENTS.flatMap(pluginsOf), prompts);
  const elsewhere = { ...here, tree: tree.fromElsewhere(), env: {} };
  const each = selectInstallers(config, setup.agents).flatMap(({ agent, version }: Selection) => {
    const plugins = [...pluginsOf(agent), ...(agent.installsSkillPacks ? packs : [])];
    return installIn(session, agent, { ...elsewhere, version }, plugins);
  });
  for (const [path, because] of elsewhere.tree.refused) tree.refused.set(path, because);
  return {
    installs: each.flatMap(({ installs }) => installs),
    problems: unique(each.flatMap(({ problems }) => problems)),
    unchecked: unique(each.flatMap(({ unchecked }) => unchecked)),
  };
}

/** Whether the agent opens this file for a user of the plugin. */
export function opensForUser(session: Session, { plugin, prompt }: Install, path: string): boolean {
  const tree = session.tree.over(session.tree.store).fromElsewhere();
  const context = { ...contextOf(session, session.setup, []), tree, env: {}, installed: plugin };
  AGENTS.find(({ id }) => id === prompt.agent.id)?.model(context, tree.root);
  return tree.opened.some((file) => file.path === path);
}
