import type { Edit } from "../edits/edit.ts";

/** A way out, in the agent's own words, and where possible as edits too. */
export interface Remedy {
  /** One or two whole sentences. They promise no outcome: only a trial can tell that. */
  text: string;
  /** A sentence on when it has no effect. */
  caveat?: string;
  /** Exactly what `text` says to do. Absent where only a person can do it, or should decide to. */
  edits?: readonly Edit[];
  /** The edits keep the author's meaning, as opposed to changing what the agent does, so `--fix` makes them. */
  safe?: boolean;
  /** What `--fix` says afterwards, where the edits do not speak for themselves: "removed the byte order mark". */
  done?: string;
  /** Set on the two ways out of a limit. They affect other findings too, so they are worked out for the whole repository. */
  kind?: "move" | "raise";
}

/** Several steps as one remedy. It has edits only if each step has. */
export function allOf(steps: readonly Remedy[]): Remedy {
  const text = steps.map((step) => step.text).join(" ");
  const caveat = steps.find((step) => step.caveat)?.caveat;
  const isComplete = steps.every(({ edits }) => edits);
  return { text, caveat, edits: isComplete ? steps.flatMap(({ edits = [] }) => edits) : undefined };
}
