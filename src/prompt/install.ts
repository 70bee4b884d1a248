import { sum } from "../base/collections.ts";
import type { Installable } from "./plugin.ts";
import type { Prompt } from "./prompt.ts";
import { baseSources } from "./totals.ts";

/** What a user who has nothing else gets by installing one of the repository's plugins in one agent. */
export interface Install {
  plugin: Installable;
  prompt: Prompt;
  /** The same user's prompt with no plugin. */
  without: Prompt;
}

const tokensOf = (prompt: Prompt): number => sum(baseSources(prompt), ({ tokens }) => tokens);

/** What the plugin adds to each request. It is negative where the plugin replaces more of the agent's own text than it brings. */
export const addedBy = ({ prompt, without }: Install): number => tokensOf(prompt) - tokensOf(without);

export const isSameInstall = (a: Install, b: Install): boolean =>
  a.prompt.agent.id === b.prompt.agent.id && a.plugin.name === b.plugin.name;
