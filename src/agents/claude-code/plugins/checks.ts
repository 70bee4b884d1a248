import { oncePer } from "../../../base/collections.ts";
import { quote } from "../../../base/words.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Problem } from "../../../prompt/problem.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { ignoredSetting } from "../config-checks.ts";
import { hookProblem } from "../config-types.ts";
import type { Setup } from "../setup.ts";
import { checkedHooksOf, settingsFileOf } from "./configs.ts";
import { broughtBy, type ClaudePlugin, configsOf, declared, PARTS, pathIn } from "./plugin.ts";
import { sideEffects } from "./side-effects.ts";
import { unreadFiles } from "./unread.ts";

function* deadPaths(tree: FileTree, plugin: ClaudePlugin): Iterable<Problem> {
  for (const part of Object.keys(PARTS)) {
    const sources = (node: ConfigNode): ConfigNode[] => node.entries.flatMap(([, each]) => each.get("source") ?? []);
    for (const node of declared(plugin, part).flatMap((each) => [
      each,
      ...(part === "commands" ? sources(each) : []),
    ])) {
      const written = node.string;
      if (!written?.startsWith(".")) continue;
      const path = pathIn(plugin, written);
      const skipped = (fault: string, text: string): Problem => ({
        ...ignoredSetting(node, (agents) => [`The path ${quote(written)} ${fault}, so it is skipped in ${agents}`], {
          text,
        }),
        subject: `${plugin.name} ${written}`,
      });
      if (!path) yield skipped("leaves the plugin", "Move the files into the plugin's folder.");
      else if (!tree.exists(path)) yield skipped("does not exist", "Correct it, or remove it.");
      else if (part === "skills" && tree.isFile(path)) yield skipped("is a file", "Name the skill's folder instead.");
    }
  }
}

/** A file needs the key "hooks" around its events, and a manifest has that key already. */
function* unreadHooks(tree: FileTree, plugin: ClaudePlugin): Iterable<Problem> {
  const never = (node: ConfigNode, text: string): Problem =>
    ignoredSetting(node, (agents) => [`These hooks never run in ${agents}`], { text });
  for (const { node } of configsOf(tree, plugin, "hooks")) {
    const event = node?.entries.find(([key, { type }]) => /^[A-Z]/.test(key) && type === "array")?.[1];
    if (event && !node?.get("hooks")) yield never(event, 'Put the events under a key "hooks".');
  }
  for (const fault of checkedHooksOf(tree, plugin).flatMap(({ faults }) => faults)) {
    const isDoubled = fault.node.key.slice(-2).every((key) => key === "hooks");
    yield isDoubled ? never(fault.node, 'Remove this second key "hooks", and keep its events.') : hookProblem(fault);
  }
}

function check(setup: Setup, plugin: ClaudePlugin): Loaded {
  const { tree } = setup.context;
  return broughtBy(
    plugin,
    ...configsOf(tree, plugin, "hooks"),
    ...configsOf(tree, plugin, "mcpServers"),
    settingsFileOf(tree, plugin),
    {
      passedOver: unreadFiles(tree, plugin),
      problems: [...deadPaths(tree, plugin), ...unreadHooks(tree, plugin), ...sideEffects(setup, plugin)],
    },
  );
}

/** What the plugins that load have in vain, or do unasked. */
export const checkPlugins = oncePer(
  (setup: Setup): Loaded => merged(setup.plugins.loaded.map((plugin) => check(setup, plugin))),
);
