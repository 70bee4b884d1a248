import { quote } from "../base/words.ts";
import type { Place } from "../files/text-file.ts";
import type { ConfigNode } from "../parse/node.ts";

/** A plugin, an extension or a pack of skills. */
export interface Plugin {
  /** As its author names it, without a marketplace. */
  name: string;
  /** The folder that holds its files. */
  root: string;
}

/** One that lies in the repository, for others to install. */
export interface Installable extends Plugin {
  kind: "plugin" | "skill-pack";
  /** Its manifest, its entry in a marketplace, or a pack's first skill. */
  at: Place;
  /** That entry, which may add to the manifest or stand for it. */
  entry?: ConfigNode;
  /** The folder of each skill in a pack. Users copy these among their personal skills. */
  skills?: readonly string[];
  /** False where the agent can install it only because it reads another agent's manifest. Its faults there are no findings. */
  isMeantForAgent: boolean;
}

/** 'plugin "deploy"', or "skill pack". */
export function describePlugin({ kind, name }: Pick<Installable, "kind" | "name">): string {
  return kind === "plugin" ? `plugin ${quote(name)}` : "skill pack";
}
