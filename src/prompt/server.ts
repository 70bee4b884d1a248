import type { Place } from "../files/text-file.ts";

/** How to reach an MCP server, as written in an agent's config: variables are not yet filled in. */
export type Launch =
  | { type: "stdio"; command: string; args: readonly string[]; env: Readonly<Record<string, string>>; cwd?: string }
  | { type: "http" | "sse"; url: string; headers: Readonly<Record<string, string>> };

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Server {
  name: string;
  at: Place;
  launch: Launch;
  /** The folder that a relative command or `cwd` starts from. */
  folder: string;
  /** Fills in variables as the agent would. */
  expand?: (text: string, env: Environment) => string;
  // The fingerprint leaves out the keys below, so they can change without making a saved tool list stale.
  /** Variables that the agent's settings add to its own environment, where `expand` sees them too. */
  settingsEnv?: Readonly<Record<string, string>>;
  /** Variables that the agent sets only for a server's process. */
  processEnv?: Readonly<Record<string, string>>;
  /** Sentences on what the agent does for this server and `mcp snapshot` does not. They are shown if it fails. */
  unsupported?: readonly string[];
}

export interface Tool {
  name: string;
  description?: string;
  inputSchema?: Record<string, unknown>;
  _meta?: Record<string, unknown>;
}

/** What a server offers. */
export interface ToolList {
  tools: readonly Tool[];
  instructions?: string;
  hasResources?: boolean;
}

/** A description that an agent's cap shortens. */
export interface CutDescription {
  /** Absent for the server's own instructions. */
  tool?: string;
  length: number;
  limit: number;
}

/** How one server shows in one request. */
export interface ServerUse extends Server {
  /** What the agent sends up front: whole definitions, tool names, or nothing that depends on the tools. */
  delivery: "eager" | "names" | "none";
  /** With no delivery: the tools are not deferred either, so the model cannot get them. */
  isWithheld?: boolean;
  /** Whether there is a saved tool list for the server as it is now configured. */
  isMeasured: boolean;
  /** That list, before the agent filters it. */
  offered?: ToolList;
  /** What one tool adds to the request, with the agent's wrapping. It is 0 for a tool that is not sent. */
  tokensOfTool: (tool: Tool) => number;
  toolsNamed: number;
  toolsDescribed: number;
  cutDescriptions: readonly CutDescription[];
  /** A sentence on how this agent lets the user send fewer of its tools. */
  howToTrim?: string;
}
