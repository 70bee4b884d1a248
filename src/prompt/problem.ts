import type { Place } from "../files/text-file.ts";
import type { Unit } from "./budget.ts";
import type { AgentName } from "./prompt.ts";
import type { Remedy } from "./remedy.ts";

/**
 * A headline with no full stop, then details in whole sentences. An empty detail is left out.
 * It is given the names of all the agents affected ("Codex and OpenClaw"), so keep them out of a verb's subject.
 */
export type Message = (agents: string) => readonly [headline: string, ...details: string[]];

export type ProblemKind =
  | "altered-text"
  | "broken-import"
  | "ignored-setting"
  | "invalid-config"
  | "invalid-frontmatter"
  | "invalid-mcp-manifest"
  | "plugin-side-effect"
  | "post-compaction-sections"
  | "pricing-override"
  | "unscoped-rule";

/** Something that an agent trips over. Each kind is reported by the rule of the same name. */
export interface Problem {
  kind: ProblemKind;
  agent: AgentName;
  at: Place;
  /** By default it runs to the end of its first line. */
  endLine?: number;
  endColumn?: number;
  message: Message;
  remedy: Remedy;
  /** Tells problems of one kind in one file apart, such as the key concerned. It must not depend on the line. */
  subject?: string;
  /** How much it loses or wastes, where the message gives a figure. More is worse. */
  size?: { value: number; unit: Unit };
  /** A cap on the severity: for a lesser harm, or for behaviour that was neither recorded nor read in the source. */
  maxSeverity?: "warning" | "info";
}
