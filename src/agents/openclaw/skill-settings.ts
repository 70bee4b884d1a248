import type { ConfigKey } from "../../edits/edit.ts";
import { child } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { LimitSetting } from "../../prompt/budget.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { ActivePlugin } from "./plugins.ts";
import { EARLY_SKILL_LIMITS, isEarly, SKILL_LIMITS } from "./skill-data.ts";

/** One agent of an OpenClaw config, as far as its skills depend on it. */
export interface SkillInput {
  version: string;
  /** All of openclaw.json, with its includes merged. */
  config: ConfigNode | undefined;
  /** This agent's entry in `agents.entries` or `agents.list`. */
  entry: ConfigNode | undefined;
  agentId: string;
  workspace: string;
  stateDir: string;
  window: number;
  isSoleAgent: boolean;
  plugins: readonly ActivePlugin[];
  resolvePath(written: string): string;
}

export interface Limit {
  limit: number;
  raisedBy: LimitSetting;
}

/** Where a key is or would go: beside its nearest parent, which may be in an included file. */
function targetOf(parent: ConfigNode, keys: readonly string[]): ConfigKey {
  const [first, ...rest] = keys;
  const next = first === undefined ? undefined : parent.get(first);
  return next ? targetOf(next, rest) : { path: parent.file.path, key: [...parent.key, ...keys] };
}

export function limitOf({ tree }: AgentContext, input: SkillInput, name: keyof typeof SKILL_LIMITS): Limit {
  const { config, entry, version, stateDir } = input;
  const key = ["skills", "limits", name];
  const own = name === "maxSkillsPromptChars" && !isEarly(version) ? entry?.get("skillsLimits", name) : undefined;
  if (own?.number !== undefined) {
    return { limit: own.number, raisedBy: { name: keyName(own.key), target: targetOf(own, []) } };
  }
  const written = config?.get(...key);
  const newFile = tree.seesOutside ? { path: child(stateDir, "openclaw.json"), key } : undefined;
  return {
    limit: Math.max(0, written?.number ?? (isEarly(version) ? EARLY_SKILL_LIMITS : SKILL_LIMITS)[name]),
    raisedBy: { name: keyName(key), target: config ? targetOf(config, key) : newFile },
  };
}

/** A list of strings as OpenClaw takes one: trimmed, and without blanks. */
export function namesIn(node: ConfigNode | undefined): string[] {
  return (node?.strings ?? node?.string?.split(",") ?? []).map((name) => name.trim()).filter(Boolean);
}
