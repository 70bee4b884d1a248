import { AGENTS } from "../agents/index.ts";
import { groupBy, unique } from "../base/collections.ts";
import { count, list, quote } from "../base/words.ts";
import { opensForUser } from "../engine/installs.ts";
import type { Session } from "../engine/session.ts";
import { basename, isWithin } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { addedBy, type Install } from "../prompt/install.ts";
import { describePlugin } from "../prompt/plugin.ts";
import type { Problem } from "../prompt/problem.ts";
import type { Prompt, Source } from "../prompt/prompt.ts";
import type { Setting } from "../prompt/settings.ts";
import { baseSources, baseTokens } from "../prompt/totals.ts";

const MOST_NAMED = 3;

/** The same prompt, as it would be if the file were empty. Removing it would change the list of files that some agents send. */
function promptWithout(session: Session, file: TextFile, { agent, version, cwd, profile }: Prompt): Prompt | undefined {
  const path = session.tree.realPath(file.path) ?? file.path;
  const empty = Buffer.from(/\.json[c5]?$/.test(path) ? "{}" : "");
  // Our own config stays, or asking about it would change the run.
  const without = session.with(new Map([[path, { before: file.bytes, after: empty }]])).but({ config: session.config });
  const agents = [/^\d/.test(version) ? `${agent.id}@${version}` : agent.id];
  const { prompts } = without.model({ folders: [cwd], everywhere: false, skipsData: true }, { agents });
  return prompts.find((each) => each.profile === profile) ?? prompts[0];
}

function settingsIn(file: TextFile, { settings }: Prompt): string[] {
  const all: (Partial<Setting<unknown>> | undefined)[] = Object.values(settings).flat();
  return unique(all.flatMap((each) => (each?.origin === "file" && each.at?.path === file.path && each.name) || []));
}

function changedLimits(prompt: Prompt, without: Prompt): string[] {
  const limits = new Map(without.budgets.map(({ name, limit }) => [name, limit]));
  const changed = prompt.budgets.filter(({ name, limit }) => (limits.get(name) ?? limit) !== limit);
  return unique(changed.map(({ name, limit, unit }) => `limits ${name} to ${count(limit, unit)}`));
}

/** What one prompt sends and the other does not. */
function extraIn({ tree }: Session, prompt: Prompt, other: Prompt): string {
  const labelOf = ({ kind, name, path = "" }: Source): string =>
    kind === "mcp" ? `the MCP server ${quote(name ?? "")}` : tree.show(path);
  const sentBy = (each: Prompt): string[] =>
    baseSources(each)
      .filter(({ path, status }) => path && status !== "skipped")
      .map(labelOf);
  const others = new Set(sentBy(other));
  return list(
    unique(sentBy(prompt)).filter((label) => !others.has(label)),
    MOST_NAMED,
  );
}

/** Whether the file lies among the agent's own configs, and the agent's model opens it. */
function isReadBy(session: Session, file: TextFile, { agent, cwd }: Prompt): boolean {
  const { tree } = session;
  const { ownFolders = [], marks = [] } = AGENTS.find(({ id }) => id === agent.id) ?? {};
  const isOwn = marks.includes(basename(file.path)) || file.path.split("/").some((name) => ownFolders.includes(name));
  if (!isOwn) return false;
  const alone = session.but({ tree: tree.over(tree.store) });
  alone.model({ folders: [cwd], everywhere: false }, { agents: [agent.id] });
  return alone.tree.opened.some(({ path }) => path === file.path);
}

function findingsIn(file: TextFile, prompt: Prompt, problems: readonly Problem[]): string[] {
  const own = problems.filter(({ agent, at }) => agent.id === prompt.agent.id && at.path === file.path);
  return [...groupBy(own, ({ kind }) => kind)].map(
    ([kind, { length }]) => `has ${count(length, "finding")} of the rule ${kind}, which "agent-budget lint" shows`,
  );
}

/** For each agent that reads the file as a plugin's manifest, marketplace or other config, what it does there. */
export function pluginEffectsOf(
  session: Session,
  file: TextFile,
  installs: readonly Install[],
  problems: readonly Problem[],
): { prompt: Prompt; effects: string[] }[] {
  const readers = installs.filter((install) => {
    const { at, root: folder } = install.plugin;
    return at.path === file.path || (isWithin(file.path, folder) && opensForUser(session, install, file.path));
  });
  return [...groupBy(readers, ({ prompt }) => prompt.agent.id).values()].map((own) => {
    const [{ plugin, prompt }] = own;
    const added = addedBy(own[0]);
    const role =
      own.length > 1
        ? `bears on ${count(own.length, "plugin")}, whose sizes "agent-budget report" lists`
        : `belongs to the ${describePlugin(plugin)}, which adds ${count(added, "token")} to each request of its users`;
    return { prompt, effects: [role, ...findingsIn(file, prompt, problems)] };
  });
}

/** What a config does to a prompt, as phrases that follow "It". Undefined where the file is no config of this agent. */
export function effectsOf(
  session: Session,
  file: TextFile,
  prompt: Prompt,
  problems: readonly Problem[],
): string[] | undefined {
  const without = promptWithout(session, file, prompt) ?? prompt;
  const growth = baseTokens(prompt) - baseTokens(without);
  const [settings, added, removed] = [
    settingsIn(file, prompt),
    extraIn(session, prompt, without),
    extraIn(session, without, prompt),
  ];
  const effects = [
    settings.length && `sets ${list(settings, 2 * MOST_NAMED)}`,
    ...changedLimits(prompt, without),
    added && `brings in ${added}`,
    removed && `keeps out ${removed}`,
    growth && `makes each request ${count(Math.abs(growth), "token")} ${growth > 0 ? "larger" : "smaller"}`,
    ...findingsIn(file, prompt, problems),
  ].filter((each) => typeof each === "string" && each !== "") as string[];
  return effects.length || isReadBy(session, file, prompt) ? effects : undefined;
}
