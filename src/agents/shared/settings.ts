import type { Place } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { AgentContext } from "./agent.ts";

/** The caveat on raising a window that the user declared for their model. */
export const NEEDS_WINDOW = "The model must really have a window of that size.";

/** A value with its origin: `written` if the user wrote it, else a default that would go at `wouldGo`. */
export function settingOf<Value>(name: string, value: Value, written?: ConfigNode, wouldGo?: Place): Setting<Value> {
  return written ? { name, value, origin: "file", at: written.place } : { name, value, origin: "default", at: wouldGo };
}

/** The model named on our command line, else the one in the agent's config, else its default. */
export function modelSetting(
  context: AgentContext,
  written: ConfigNode | undefined,
  fallback: string,
): Setting<string> {
  if (context.model) return { name: "model", value: context.model, origin: "flag" };
  return written?.string ? settingOf("model", written.string, written) : settingOf("model", fallback);
}
