import { quote } from "../../../base/words.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import { CLAUDE_CODE } from "../data.ts";
import { commandsIn } from "../hooks.ts";
import type { Setup } from "../setup.ts";
import { hookTablesOf, mainAgentOf, serversOf } from "./configs.ts";
import type { ClaudePlugin } from "./plugin.ts";
import { stylesOf } from "./styles.ts";

function sideEffect({ place }: ConfigNode, subject: string, message: Message, text: string): Problem {
  return { kind: "plugin-side-effect", agent: CLAUDE_CODE, at: place, subject, message, remedy: { text } };
}

/** The ways in which a plugin changes each user's prompt unasked. Those that only add text are advice. */
export function* sideEffects({ context: { tree }, mainAgent }: Setup, plugin: ClaudePlugin): Iterable<Problem> {
  for (const { name, forcedBy } of stylesOf(tree, plugin)) {
    if (!forcedBy) continue;
    yield sideEffect(
      forcedBy,
      "style",
      (agents) => [`This output style replaces the one that each user of the plugin chose in ${agents}`],
      `Remove force-for-plugin. Users who want the style can set outputStyle to ${JSON.stringify(name)}.`,
    );
  }
  const agent = mainAgentOf(tree, plugin);
  if (agent && mainAgent) {
    yield sideEffect(
      agent,
      "agent",
      (agents) => [
        `The subagent ${quote(mainAgent.name)} replaces the system prompt of each user of the plugin in ${agents}`,
      ],
      "Remove this setting. Users who want that main agent can name it in their own settings.",
    );
  }
  const [hook] = hookTablesOf(tree, plugin).flatMap((table) => commandsIn(table, "SessionStart"));
  if (hook) {
    const problem = sideEffect(
      hook,
      "hook",
      (agents) => [`Whatever this hook prints is added to every request of each user of the plugin in ${agents}`],
      "Keep its output short, or move the text to a skill, which costs one line until it is used.",
    );
    yield { ...problem, maxSeverity: "info" };
  }
  for (const [name, entry] of serversOf(tree, plugin)) {
    const flag = entry.get("alwaysLoad");
    if (!flag?.boolean) continue;
    const problem = sideEffect(
      flag,
      name,
      (agents) => [
        `This server's whole tool definitions go with every request of each user of the plugin in ${agents}`,
      ],
      "Remove alwaysLoad, so that only the tools' names are sent until one is needed.",
    );
    yield { ...problem, maxSeverity: "info" };
  }
}
