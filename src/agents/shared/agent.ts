import type { Unchecked } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import type { Installable } from "../../prompt/plugin.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, Mode, Prompt } from "../../prompt/prompt.ts";
import type { Environment, Server, ToolList } from "../../prompt/server.ts";
import type { ToolHabits } from "../../prompt/tool-habits.ts";
import type { ServerConfig } from "./server-config.ts";

/** The rows of a table in the SQLite database at an absolute path. It throws where they cannot be read. */
export type TableReader = (path: string, table: string) => Iterable<Record<string, unknown>>;

/** All that an agent's model may know, apart from where it starts. One object serves all start folders of a run. */
export interface AgentContext {
  tree: FileTree;
  /** Empty unless the user's own machine is in view. */
  env: Environment;
  /** The saved tool list of an MCP server. */
  toolsOf: (server: Server) => ToolList | undefined;
  /** Absent in the commands that open no database. */
  readTable?: TableReader;
  /** Whether a file or folder is the project's own: not in fixtures, templates, vendored code or an ignored path. */
  isOwn: (path: string) => boolean;
  /** The version that the user named. */
  version?: string;
  /** The model that the user named, which beats the agent's config. */
  model?: string;
  /**
   * Set to model a user who has installed this and nothing else. The tree's root and home are then empty folders,
   * and the plugin's files are read where they lie.
   */
  installed?: Installable;
  mode: Mode;
  /** The files that the agent has read so far, in order. */
  reads: readonly string[];
}

export interface Outcome {
  /** One for each profile, the default one first. */
  prompts: readonly Prompt[];
  problems: readonly Problem[];
  unchecked?: readonly Unchecked[];
}

export interface Agent extends AgentName {
  /** Whether the repository has this agent's own marks. */
  detect(context: AgentContext): boolean;
  /** Whether to model it without its marks, given the agents that have theirs. */
  isAssumed?(context: AgentContext, detected: readonly Agent[]): boolean;
  /** The chief signs that it is in use, for the docs and the message when nothing is found. */
  marks: readonly string[];
  /** The command that starts it, and the npm package that holds the command. */
  program?: { command: string; npmPackage: string };
  /** The folders of skills, rules and the like that it reads at the root. People often make these links. */
  contentFolders?: readonly string[];
  /** The names of its own config folders. Nobody starts an agent inside one. */
  ownFolders?: readonly string[];
  /** The folders with one of its instruction files. Absent for an agent that ignores where it is started. */
  startFolders?(context: AgentContext): string[];
  /** The folders that are this agent's alone, so that no other is started there. */
  workspaces?(context: AgentContext): string[];
  /** The repository's plugins that its users can install. `model` must heed `context.installed` for each. */
  installables?(context: AgentContext): Installable[];
  /** Whether `model` also takes a pack of skills as `context.installed`. */
  installsSkillPacks?: boolean;
  /** A file that grows as a log, and the folder beside it in which the agent's search finds the entries that it sheds. */
  archive?: { file: string; folder: string };
  /** The JSON Schema of one MCP server's entry in its config. The build compiles it for `serverProblems`. */
  serverSchema?: object;
  /** Lets us work out what a saved tool list would cost in it. */
  serverConfig?: ServerConfig;
  toolHabits?: ToolHabits;
  /** The UTF-16 units of an MCP tool's description that it sends at most. */
  toolDescriptionCap?: number;
  /** A pure function of the tree. It is called for each start folder, so share work between calls with `oncePer`. */
  model(context: AgentContext, cwd: string): Outcome;
}
