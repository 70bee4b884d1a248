import { groupBy, maxBy, sum } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import type { InstallSummary, PluginSummary } from "../findings/result.ts";
import type { Earlier } from "../findings/rule.ts";
import { addedBy, type Install } from "../prompt/install.ts";
import { cents, interactiveCost } from "../prompt/month.ts";
import { baseSources } from "../prompt/totals.ts";

function summarizeInstall(session: Session, install: Install, earlier?: Earlier): InstallSummary {
  const { prompt, without } = install;
  const [now, before] = [prompt, without].map((each) => interactiveCost(each, session.workload));
  const own = baseSources(prompt).filter(({ path, tokens }) => path && tokens > 0);
  const previous = earlier?.installOf?.(install);
  return {
    agent: prompt.agent.id,
    agentName: prompt.agent.name,
    version: prompt.version,
    tokens: addedBy(install),
    previousTokens: earlier?.installOf && (previous ? addedBy(previous) : 0),
    dollars: now === undefined || before === undefined ? null : cents(now - before),
    parts: [...groupBy(own, ({ kind }) => kind)].map(([kind, some]) => ({
      kind,
      count: some.length,
      tokens: sum(some, ({ tokens }) => tokens),
    })),
    assumed: prompt.assumed.filter((each) => !without.assumed.includes(each)),
    notCounted: prompt.notCounted.filter((each) => !without.notCounted.includes(each)),
  };
}

const mostOf = ({ agents }: PluginSummary): number => maxBy(agents, ({ tokens }) => tokens)?.tokens ?? 0;

/** What each plugin adds in each agent, the largest first. One folder may hold a manifest for each agent, under several names. */
export function summarizePlugins(session: Session, installs: readonly Install[], earlier?: Earlier): PluginSummary[] {
  const byFolder = groupBy(installs, ({ plugin }) => plugin.root);
  const groups = [...byFolder.values()].flatMap((own) => {
    const isShared = groupBy(own, ({ prompt }) => prompt.agent.id).size < own.length;
    return isShared ? [...groupBy(own, ({ plugin }) => plugin.name).values()] : [own];
  });
  return groups
    .map((own) => {
      const { name, root, kind } = own[0].plugin;
      const agents = own.map((install) => summarizeInstall(session, install, earlier));
      return { name, path: session.tree.show(root), kind, agents };
    })
    .sort((a, b) => mostOf(b) - mostOf(a));
}
