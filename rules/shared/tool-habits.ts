import { groupBy } from "../../src/base/collections.ts";
import { list } from "../../src/base/words.ts";
import type { ToolHabits } from "../../src/prompt/tool-habits.ts";

/** A sentence for each thing that agents do. `does` ends the sentence "In these agents, …", or is empty for nothing to say. */
export function whatAgentsDo(habits: readonly ToolHabits[], does: (habits: ToolHabits) => string): string {
  return [...groupBy(habits, does)]
    .flatMap(([what, alike]) => (what ? `In ${list(alike.map(({ recorded }) => recorded.program))}, ${what}.` : []))
    .join(" ");
}
