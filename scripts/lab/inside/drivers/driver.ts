import type { Setup } from "../../case.ts";
import type { ToolCall } from "../protocols.ts";

export const KEY = "not-a-key";

/** How to install one agent and run it for one turn. Its packages are under /agent. */
export interface Driver {
  /** Its name on npm. */
  package: string;
  peers?: string[];
  /** A command to run once while /agent is still writable. */
  firstStart?: string[];
  launch(turn: { baseUrl: string; cwd: string; prompt: string; setup: Setup }): {
    command: [string, ...string[]];
    env: Record<string, string>;
  };
  readCall(path: string): ToolCall;
  /** The call that starts a subagent, for a case whose mode is "subagent". */
  subagentCall?(name?: string): ToolCall;
}
