import { quote } from "../../../base/words.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { Source } from "../../../prompt/prompt.ts";
import { ignoredSetting } from "../config-checks.ts";
import { wireName } from "../mcp-config.ts";
import type { Setup } from "../setup.ts";
import { stylesOf } from "./styles.ts";

const bareName = (name = ""): string => name.slice(name.lastIndexOf(":") + 1);

const idle = (node: ConfigNode, what: string, text: string): Problem =>
  ignoredSetting(node, (agents) => [`${what} has no effect in ${agents}`], { text });

/** The user's settings that are aimed at a plugin or one of its parts, and miss. */
export function* idleSettings({ config, context, plugins }: Setup, sources: readonly Source[]): Iterable<Problem> {
  for (const [id, node] of config.get("enabledPlugins")?.entries ?? []) {
    if (!id.includes("@"))
      yield idle(node, "A plugin's name without its marketplace", `Write it as ${id}@MARKETPLACE.`);
  }
  if (plugins.loaded.length === 0) return;
  /** The full name of a plugin's part, where only a plugin has one that this name could mean. */
  const meant = (kinds: readonly string[], name: string | undefined): string | undefined => {
    const namesakes = sources.filter(
      (source) => kinds.includes(source.kind) && (source.name === name || bareName(source.name) === name),
    );
    return namesakes.every(({ plugin }) => plugin) ? namesakes[0]?.name : undefined;
  };
  for (const [name, node] of config.get("skillOverrides")?.entries ?? []) {
    // A bare name may be that of a skill of the user's own, which the override has hidden.
    if (node.string !== "on" && name.includes(":") && meant(["skill", "command"], name))
      yield idle(node, "An override of a plugin's skill", "Remove it. Only the whole plugin can be switched off.");
  }
  for (const rule of config.get("permissions", "deny")?.items ?? []) {
    const [, agent, server] = /^(?:(?:Agent|Task)\((.+)\)|mcp__(.+))$/.exec(rule.string ?? "") ?? [];
    const full = agent ? meant(["subagent"], agent) : server && meant(["mcp"], server);
    if (!full) continue;
    const right = agent ? `Agent(${full})` : `mcp__${wireName(full)}`;
    yield idle(rule, `On the plugin's ${quote(full)}, this rule`, `Write it as ${JSON.stringify(right)}.`);
  }
  const chosen = config.get("outputStyle");
  const style = plugins.loaded
    .flatMap((plugin) => stylesOf(context.tree, plugin))
    .find(({ name }) => bareName(name) === chosen?.string);
  if (chosen && style && !sources.some(({ name }) => name === "output style"))
    yield idle(chosen, "A plugin's output style without its prefix", `Write it as ${JSON.stringify(style.name)}.`);
}
