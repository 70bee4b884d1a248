import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { ConfigChange, Remedy } from "../../prompt/remedy.ts";

/** Sets the key where it is written, or with no value removes it. */
export function changeOf({ file, key }: ConfigNode, value?: unknown): ConfigChange {
  return { path: file.path, key, value };
}

/** A key that does nothing as written. `why` is a whole sentence. */
export function ignoredSetting(agent: AgentName, node: ConfigNode, why: string, remedy: Remedy): Problem {
  const name = keyName(node.key);
  const message = (agents: string): string => `${name} has no effect as written in ${agents}\n${why}`;
  return { kind: "ignored-setting", agent, at: node.place, subject: name, message, remedy };
}
