import { type TextFile, topOf } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { SAVED_AS_UTF16, type SyntaxFault } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Loaded } from "./loaded.ts";

/** What a bad config file does: the agent will not start, or starts without any of that file. */
export type ConfigEffect = "stops" | "discards";

/** Ends a headline that starts with the fault. */
export function consequence(effect: ConfigEffect, agents: string): string {
  return effect === "stops" ? `stops ${agents} from starting` : `makes ${agents} ignore this whole file`;
}

export function syntaxProblem(agent: AgentName, fault: SyntaxFault, format: string, effect: ConfigEffect): Problem {
  const mend = fault.message === SAVED_AS_UTF16 ? "Save it as UTF-8" : `Correct the ${format} here or just before`;
  return {
    kind: "invalid-config",
    agent,
    at: fault.at,
    message: (agents) => [
      `Invalid ${format} ${consequence(effect, agents)}`,
      `At column ${fault.at.column}: ${fault.message}.`,
    ],
    remedy: { text: `${mend}. Until then, our other results leave this file out.` },
  };
}

/** A config file that did not parse: a problem for the agent, unless it was we who gave up. */
export function unparsed(agent: AgentName, fault: SyntaxFault, format: string, effect: ConfigEffect): Loaded {
  return fault.isOurLimit
    ? { unchecked: uncheckedBy(fault) }
    : { problems: [syntaxProblem(agent, fault, format, effect)] };
}

/** For an agent of which we do not know whether it decodes a UTF-16 config. */
export function utf16ConfigProblem(agent: AgentName, { path }: TextFile): Problem {
  return {
    kind: "invalid-config",
    agent,
    at: topOf(path),
    message: (agents) => [`This file is saved as UTF-16, so it may be invalid JSON to ${agents}`],
    remedy: { text: "Save it as UTF-8. Until then, our other results leave this file out." },
    maxSeverity: "warning",
  };
}
