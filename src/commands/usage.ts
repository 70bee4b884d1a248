import { AGENTS } from "../agents/index.ts";
import { cached } from "../base/collections.ts";
import { suggest, UsageError } from "../base/usage-error.ts";
import { givenFolder, givenPath, type OpenOptions, openSession } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import { GROUPINGS, type Grouping, type UsageResult } from "../findings/usage-result.ts";
import type { Start } from "../logs/explain.ts";
import { logLibrary } from "../logs/library.ts";
import { redactAll } from "../parse/secrets.ts";
import { modelPrice } from "../prompt/cost.ts";
import type { Prompt } from "../prompt/prompt.ts";

export interface UsageOptions extends Pick<OpenOptions, "cwd" | "root" | "config"> {
  /** Logs, or folders of them, to read in place of those in the home folder. */
  files?: readonly string[];
  /** Local days, as "2026-12-01". Both are included. */
  since?: string;
  until?: string;
  /** Only these agents' logs. */
  agents?: readonly string[];
  by?: Grouping;
  /** Called with the bytes of the logs that have been read so far, and the bytes of all. */
  onProgress?: (read: number, total: number) => void;
}

function checkDay(flag: string, day: string | undefined): void {
  if (day === undefined) return;
  // A date such as 30 February parses, as a day of March.
  const isReal = /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  if (!isReal)
    throw new UsageError(`${flag} "${day}" is not a date. Write a real day as YYYY-MM-DD, such as 2026-12-01.`);
}

function checkOptions({ since, until, by = "day", agents = [] }: UsageOptions): void {
  checkDay("--since", since);
  checkDay("--until", until);
  if (since && until && since > until) throw new UsageError(`--since ${since} is after --until ${until}. Swap them.`);
  if (!GROUPINGS.includes(by)) throw new UsageError(`Cannot group by "${by}". ${suggest(by, GROUPINGS)}`);
  const known = logLibrary().LOGGED_AGENTS;
  const wrong = agents.find((id) => !known.includes(id));
  if (wrong === undefined) return;
  const isModelled = AGENTS.some(({ id }) => id === wrong);
  const advice = isModelled ? `The choices are ${known.join(", ")}.` : suggest(wrong, known);
  throw new UsageError(`usage reads no logs of "${wrong}". ${advice}`);
}

/** Models an agent as the logs met it: in that folder, on that model. */
function promptFinder(session: Session): (start: Start) => Prompt | undefined {
  const known = new Map<string, readonly Prompt[]>();
  return ({ agent, profile, model, folder, isHeadless }) => {
    if (!AGENTS.some(({ id }) => id === agent) || !session.tree.isFolder(folder)) return undefined;
    const mode = isHeadless ? "headless" : "interactive";
    const prompts = cached(
      known,
      `${agent}\0${model}\0${folder}\0${mode}`,
      () => session.model({ folders: [folder], everywhere: false }, { agents: [agent], model, mode }).prompts,
    );
    // A log names the profile even where the config has only one, whose prompt then has no name.
    return prompts.find((prompt) => prompt.profile === profile) ?? (prompts.length === 1 ? prompts[0] : undefined);
  };
}

/** What the logs show. The session must see the home folder, and the files' paths are absolute. */
export async function usageSession(session: Session, options: UsageOptions): Promise<UsageResult> {
  const { tree, config, setup } = session;
  const { since, until, by = "day" } = options;
  const { readLogs, explainLog } = logLibrary();
  const log = await readLogs({ home: tree.home, env: setup.env ?? {} }, options);
  const { period, totals, hitShare, ...explained } = explainLog(log, {
    since,
    until,
    root: tree.root,
    priceOf: (model, time) => modelPrice(config.prices, model, time),
    promptFor: promptFinder(session),
  });
  const shown = <Item extends { path: string }>(item: Item): Item => ({ ...item, path: tree.show(item.path) });
  const { basePrompt, unused, breakdowns } = explained;
  const result = redactAll<UsageResult>({
    schemaVersion: 1,
    root: tree.root,
    home: tree.home,
    period,
    totals,
    hitShare,
    by,
    groups: breakdowns[by],
    ...explained,
    breaks: [],
    basePrompt: { ...basePrompt, here: basePrompt.here.map((each) => ({ ...each, folder: tree.show(each.folder) })) },
    unused: {
      skills: unused.skills.map(shown),
      mcpServers: unused.mcpServers.map(shown),
      subagents: unused.subagents.map(shown),
    },
    searched: log.searched.map(({ agent, ...rest }) => ({
      agent,
      name: AGENTS.find(({ id }) => id === agent)?.name ?? "API responses",
      ...rest,
    })),
    skipped: log.skipped.map(({ agent, path, reason, rows = null }) => ({ agent, path, reason, rows })),
  });
  // A session's id is no secret, though OpenCode's look like keys. The other texts of thousands of breaks are few.
  const redacted = new Map<string, string>();
  const safe = (text: string): string => cached(redacted, text, () => redactAll(text));
  const breaks = explained.breaks.map((each) => ({
    ...each,
    project: each.project && safe(each.project),
    model: safe(each.model),
  }));
  return { ...result, breaks };
}

/** A run that sees the home folder, since that is where the logs are, and the user's own skills and servers. */
function openForUsage({ cwd, root, config }: UsageOptions): Session {
  const options = { cwd, root, config, user: true };
  return openSession([givenFolder(root ?? ".", options)], options);
}

export function usageOnDisk(options: UsageOptions): Promise<UsageResult> {
  checkOptions(options);
  const files = options.files?.map((file) => givenPath(file, { cwd: options.cwd, user: true }));
  return usageSession(openForUsage(options), { ...options, files });
}
