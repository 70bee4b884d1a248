/** How a fact is known: seen in a real request, read in the agent's code, or read in its documentation. */
export type Basis = "recorded" | "source" | "docs";

/** What docs/agents.md says of an agent. Each agent's `facts.ts` exports this as `FACTS`, built from its data. */
export interface Facts {
  /** One sentence: the versions modelled, and how they are known. */
  versions: string;
  /** A few sentences: the files that it reads, in order. */
  reads: string;
  /** Its limits and built-in sizes. */
  limits: readonly { what: string; value: string; basis: Basis }[];
  /** A sentence each: what is left out or assumed. */
  gaps: readonly string[];
}
