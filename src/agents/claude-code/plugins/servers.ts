import type { ConfigNode } from "../../../parse/node.ts";
import type { Source } from "../../../prompt/prompt.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { misnamedServerKeys } from "../config-keys.ts";
import { expandVariables, faultsOf, wireName } from "../mcp-config.ts";
import type { Setup } from "../setup.ts";
import { serversOf, withRoot } from "./configs.ts";
import { broughtBy, type ClaudePlugin } from "./plugin.ts";

/** Two entries that start the same program, or reach the same address, are one server. */
function identityOf({ context }: Setup, entry: ConfigNode, root = ""): string {
  const words = [(entry.get("command") ?? entry.get("url"))?.string ?? "", ...(entry.get("args")?.strings ?? [])];
  return JSON.stringify(words.map((word) => expandVariables(withRoot(word, root), context.env)));
}

/** The plugins' servers that start beside those that are `configured`. */
export function pluginServers(
  setup: Setup,
  project: string,
  configured: Iterable<ConfigNode>,
  sourceOf: (name: string, entry: ConfigNode, plugin: ClaudePlugin) => Source[],
): Loaded[] {
  const { context, config, plugins, allows } = setup;
  const switchedOff = config.state?.get("projects", project, "disabledMcpServers")?.strings ?? [];
  const started = new Set([...configured].map((entry) => identityOf(setup, entry)));
  return plugins.loaded.flatMap((plugin) =>
    [...serversOf(context.tree, plugin)].map(([name, entry]) => {
      const [problems, identity] = [faultsOf(entry), identityOf(setup, entry, plugin.root)];
      if (problems.length) return broughtBy(plugin, { problems });
      if (switchedOff.includes(name) || started.has(identity)) return {};
      started.add(identity);
      if (!allows(`mcp__${wireName(name)}`)) return {};
      return broughtBy(plugin, { sources: sourceOf(name, entry, plugin), problems: misnamedServerKeys(entry) });
    }),
  );
}
