import { child, resolve } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";

/** Whether any of the `OPENCODE_DISABLE_…` variables with these endings is on. */
export function isDisabled({ env }: AgentContext, ...features: string[]): boolean {
  return features.some((feature) => /^(?:1|true)$/i.test(env[`OPENCODE_DISABLE_${feature}`] ?? ""));
}

export function globalFolder({ tree, env }: AgentContext): string {
  return child(env.XDG_CONFIG_HOME ? resolve(env.XDG_CONFIG_HOME) : child(tree.home, ".config"), "opencode");
}
