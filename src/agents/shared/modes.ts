import type { Mode } from "../../prompt/prompt.ts";

/** What the output must say about a mode for which we have no model of this agent. */
export function modeAssumptions(mode: Mode, modelled: readonly Mode[] = []): string[] {
  return mode === "interactive" || modelled.includes(mode) ? [] : [`an interactive session (${mode} is not modelled)`];
}
