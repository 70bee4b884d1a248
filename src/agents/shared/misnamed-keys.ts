import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import { ignoredSetting } from "./ignored-settings.ts";

const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
const isBlank = (node: ConfigNode): boolean => /^(?:null|""|\[\]|\{\})$/.test(JSON.stringify(node.value));

export interface KeyNames {
  /** The keys that the agent reads in this table. One that differs only in case, - or _ is a mistake. */
  known: readonly string[];
  /** Other agents' names for a key, each with the dotted key that this agent reads. */
  foreign?: Readonly<Record<string, string>>;
}

/** The keys that the agent passes over in silence, though it would read them under another name. */
export function misnamedIn(
  agent: AgentName,
  table: ConfigNode | undefined,
  { known, foreign = {} }: KeyNames,
): Problem[] {
  return (table?.entries ?? []).flatMap(([key, node]) => {
    if (known.includes(key)) return [];
    const letters = lettersOf(key);
    const right =
      known.find((name) => lettersOf(name) === letters) ??
      Object.entries(foreign).find(([name]) => lettersOf(name) === letters)?.[1];
    // Beside the right key, it is there for another program.
    if (!right || table?.get(...right.split(".")) || isBlank(node)) return [];
    const problem = ignoredSetting(agent, node, `The key that is read is ${right}.`, { text: `Write it as ${right}.` });
    return [{ ...problem, maxSeverity: "warning" as const }];
  });
}
