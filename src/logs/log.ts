/** `input`, `cacheRead` and `cacheWrite` are the whole prompt between them. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** A part of `cacheWrite`. */
  cacheWrite1h: number;
  output: number;
  /** A part of `output`. */
  reasoning: number;
}

export type RequestKind = "main" | "subagent" | "heartbeat" | "job" | "compaction";

/** Where and when something in a log happened. */
export interface Occasion {
  /** An agent's id, or "api" for a file of raw responses. */
  agent: string;
  /** Set where one config defines several agents. */
  profile?: string;
  /** In milliseconds since 1970. Absent where a raw response has none. */
  time?: number;
  /** The absolute folder in which the agent ran. */
  project?: string;
}

/** One request that was paid for, however often the logs repeat it. It holds none of the conversation's text. */
export interface LoggedRequest extends Occasion, Tokens {
  session: string;
  /** Tells apart the conversations of one session, such as its subagents'. Each has a cache of its own. */
  thread: string;
  kind: RequestKind;
  /** With the provider in front, where the log names one: "anthropic/claude-opus-4-6". */
  model: string;
  /** The first request of a main session that is no fork or resume: the base prompt and one message. */
  isOpening?: boolean;
  /** A script started the session, and the agent's prompt differs for that. */
  isHeadless?: boolean;
  /** The thread was compacted since its last request. */
  followsCompaction?: boolean;
  /** The log proves that the start of the request differs from that of the thread's last one. */
  hasNewPrefix?: boolean;
  /** How long the cache was asked to last, where the log says. */
  lifetimeSeconds?: number;
}

/** A skill, subagent or MCP tool was used. */
export interface Use extends Occasion {
  kind: "skill" | "subagent" | "mcp";
  /** For "mcp", the server. Absent where the log does not part it from the tool; `tool` then holds both. */
  name?: string;
  tool?: string;
}

/** What could not be read. */
export interface Skipped {
  agent: string;
  path: string;
  /** Ends the sentence "It was skipped because …". It quotes nothing from the log. */
  reason: string;
  /** Absent where the whole file was skipped. */
  rows?: number;
}

/** Logs of any agent, in one form. A thread's requests are in the order in which they were made. */
export interface Log {
  requests: LoggedRequest[];
  uses: Use[];
  skipped: Skipped[];
}

export interface LogSearch {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
}

/** Reads one agent's logs, and changes nothing. */
export interface LogReader {
  agent: string;
  /** What these logs never show, as noun phrases: "its title requests". */
  omits: readonly string[];
  /** Where `find` looks, to tell a user who has no logs. */
  folders?(search: LogSearch): string[];
  /** The absolute paths of the files and databases that the agent keeps. */
  find(search: LogSearch): string[];
  /** Whether its place makes a file this agent's, though its rows are another's. */
  claims?(path: string): boolean;
  /** Whether a row of JSON shows that its file is one of this agent's. */
  recognizes?(row: Readonly<Record<string, unknown>>): boolean;
  /** A database with one of these tables is this agent's. */
  tables?: readonly string[];
  /** All files at once, since one may repeat another's rows. `onRead` is given the bytes just read. */
  read(paths: readonly string[], onRead: (bytes: number) => void): Promise<Log>;
}
