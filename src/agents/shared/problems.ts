import type { SyntaxFault } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";

/** What a bad config file does: the agent will not start, or starts without any of that file. */
export type ConfigEffect = "stops" | "discards";

/** Ends a headline that starts with the fault. */
export function consequence(effect: ConfigEffect, agents: string): string {
  return effect === "stops" ? `stops ${agents} from starting` : `makes ${agents} ignore this whole file`;
}

export function syntaxProblem(agent: AgentName, fault: SyntaxFault, format: string, effect: ConfigEffect): Problem {
  return {
    kind: "invalid-config",
    agent,
    at: fault.at,
    message: (agents) =>
      `Invalid ${format} ${consequence(effect, agents)}\nAt column ${fault.at.column}: ${fault.message}.`,
    remedy: { text: `Correct the ${format} here or just before. Until then, our other results leave this file out.` },
  };
}
