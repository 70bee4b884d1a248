import type { SetKey } from "../../edits/edit.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";

/** Sets the key where it is written, or with no value removes it. */
export function setKeyAt({ file, key }: ConfigNode, value?: unknown): SetKey {
  return { path: file.path, key, value };
}

/** A key that does nothing as written. `why` is a whole sentence. */
export function ignoredSetting(agent: AgentName, node: ConfigNode, why: string, remedy: Remedy): Problem {
  const name = keyName(node.key);
  const message: Message = (agents) => [`${name} has no effect as written in ${agents}`, why];
  return { kind: "ignored-setting", agent, at: node.place, subject: name, message, remedy };
}
