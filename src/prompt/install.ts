import type { Installable } from "./plugin.ts";
import type { Prompt } from "./prompt.ts";
import { baseTokens } from "./totals.ts";

/** What a user who has nothing else gets by installing one of the repository's plugins in one agent. */
export interface Install {
  plugin: Installable;
  prompt: Prompt;
  /** The same user's prompt with no plugin. */
  without: Prompt;
}

/** What the plugin adds to each request. It is negative where the plugin replaces more of the agent's own text than it brings. */
export const addedBy = ({ prompt, without }: Install): number => baseTokens(prompt) - baseTokens(without);

/** The same plugin in the same agent, among other installs. It may have been moved or renamed, but not both. */
export function counterpartOf({ prompt, plugin }: Install, others: readonly Install[]): Install | undefined {
  const own = others.filter((other) => other.prompt.agent.id === prompt.agent.id);
  const named = own.filter((other) => other.plugin.name === plugin.name);
  const isHere = (other: Install): boolean => other.plugin.root === plugin.root;
  return named.find(isHere) ?? named[0] ?? own.find(isHere);
}

/** The prompts in the repository, then those of its plugins' users. */
export function allPrompts({
  prompts,
  installs,
}: {
  prompts: readonly Prompt[];
  installs: readonly Install[];
}): Prompt[] {
  return [...prompts, ...installs.map(({ prompt }) => prompt)];
}
