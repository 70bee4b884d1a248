import { unique } from "../base/collections.ts";
import { CONFIG_VERSION } from "../config/config.ts";
import type { Analysis } from "../engine/analysis.ts";
import { addedBy } from "../prompt/install.ts";
import { totalsOf } from "../prompt/totals.ts";
import { countTokens } from "../tokens/count.ts";

const HEADROOM = 1.1;

/** A tenth above the largest, rounded up to a hundred. */
function limitOver(sizes: readonly number[]): number {
  return Math.max(1, Math.ceil((HEADROOM * sizes.reduce((most, size) => Math.max(most, size), 0)) / 100)) * 100;
}

/**
 * A config with budgets a little above the sizes of these prompts. It lists only the agents that the user named,
 * each `ID` or `ID@VERSION`, since a list turns detection off.
 */
export function starterConfig(
  { prompts, installs }: Pick<Analysis, "prompts" | "installs">,
  root: string,
  named: readonly string[] = [],
): string {
  const sources = unique(prompts.flatMap((prompt) => prompt.sources));
  const servers = sources.filter(({ server }) => server?.isMeasured);
  const totals = prompts.map((prompt) => totalsOf(prompt, root));
  const entries = named.map((written) => {
    const [id, version] = written.split("@");
    return [id, version ? { version } : true];
  });
  const agents = entries.length ? Object.fromEntries(entries) : undefined;
  const budget = {
    file: limitOver(
      sources.filter(({ path, listing, server }) => path && !listing && !server).map(({ text }) => countTokens(text)),
    ),
    mcp: servers.length ? limitOver(servers.map(({ tokens }) => tokens)) : undefined,
    project: prompts.length ? limitOver(totals.map(({ project }) => project)) : undefined,
    total: prompts.length ? limitOver(totals.map(({ total }) => total)) : undefined,
    plugin: installs.length ? limitOver(installs.map(addedBy)) : undefined,
  };
  return `${JSON.stringify({ version: CONFIG_VERSION, agents, budget }, null, 2)}\n`;
}
