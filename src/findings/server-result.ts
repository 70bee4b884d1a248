import type { HeavyPart } from "../manifests/heavy-parts.ts";
import type { ServerUse } from "../prompt/server.ts";

/** What an MCP server adds to each request of one agent. */
export interface ServerCost {
  agent: string;
  agentName: string;
  version: string;
  profile: string | null;
  /** The config that starts it. Absent for a manifest, which is tried with the agent's defaults. */
  path?: string;
  tokens: number;
  /** Whole definitions are sent at once, or they are deferred behind their names or behind nothing, or never offered. */
  delivery: ServerUse["delivery"] | "withheld";
  toolsNamed: number;
  toolsDescribed: number;
  assumed: string[];
}

export interface ToolSize {
  name: string;
  /** The whole definition as compact JSON. The name and the punctuation make it more than the next two. */
  tokens: number;
  descriptionTokens: number;
  schemaTokens: number;
}

/** One MCP server, tool by tool. */
export interface ServerDetail {
  /** A configured server has a name, and a manifest a path. */
  name?: string;
  path?: string;
  /** Without any agent's wrapping. */
  tokens: number;
  instructionTokens: number;
  /** Largest first. */
  tools: ToolSize[];
  heavy: HeavyPart[];
  agents: ServerCost[];
  notCounted: string[];
}
