import { type Group, groupBy } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { count, number } from "../base/words.ts";
import { modelInstalls } from "../engine/installs.ts";
import type { Session } from "../engine/session.ts";
import { ownershipOf } from "../engine/start-folders.ts";
import type { FileTree } from "../files/file-tree.ts";
import { dirname, isWithin, resolveWritten } from "../files/paths.ts";
import type { LineRange, TextFile } from "../files/text-file.ts";
import type { AgentFates, Fate, WhyResult } from "../findings/why-result.ts";
import { redactedLines, whereOf } from "../parse/secrets.ts";
import { causeOf, limitPhrase } from "../prompt/budget.ts";
import { eachLine, hasLine, linesOutside, toRanges } from "../prompt/lines.ts";
import type { Problem } from "../prompt/problem.ts";
import type { Loss, Prompt, Source } from "../prompt/prompt.ts";
import { sectionFates } from "../prompt/sections.ts";
import { effectsOf, pluginEffectsOf } from "./why-config.ts";

type Outline = Omit<Fate, "startFolders" | "sections" | "lineArrives"> & {
  /** Of a file that is sent: the lines that a limit takes, as opposed to those that the agent leaves out by design. */
  lostLines?: readonly LineRange[];
};

const AS_IT_DOES = "as it does frontmatter, comments or imports";
const NOT_LOOKED_FOR = "the agent does not look for this file, and nothing that it loads imports it";
const AS_CONFIG: Outline = { status: "config", importedBy: [], sentLines: [] };
const NOT_UTF8 = "the file is not valid UTF-8, which is how the agent reads it";

function lossReason({ show }: FileTree, { budget }: Loss, path: string): string {
  const cause = causeOf(budget, path);
  if (cause && budget.covers === "files")
    return `${show(cause.path)} takes ${number(cause.spent)} of ${limitPhrase(budget)}`;
  return `${budget.covers === "listing" ? "the entries are" : "it is"} over ${limitPhrase(budget)}`;
}

function listedOutline(tree: FileTree, file: TextFile, { listing, loss, trigger, kind }: Source): Outline {
  const because = loss && lossReason(tree, loss, file.path);
  if (!listing?.listed && !trigger) return { status: "skipped", importedBy: [], sentLines: [], because };
  const entry = listing?.descriptionChars
    ? `its name and ${count(listing.descriptionChars, "character")} of its description`
    : "its name alone";
  const listed = trigger ? `It is listed only when ${trigger.when}` : `Each request has ${entry}`;
  return {
    status: "listed",
    when: `when the ${kind} is used. ${listed}`,
    importedBy: [],
    sentLines: [[1, file.lineCount]],
    because,
  };
}

function sentOutline(tree: FileTree, file: TextFile, sources: Group<Source>): Outline {
  const [{ path = file.path, loss, trigger, importedBy = [], server }] = sources;
  if (server)
    return { status: "listed", when: "as the tools of the MCP servers that it names", importedBy: [], sentLines: [] };
  const sentLines: LineRange[] = toRanges(
    sources.flatMap((source) => [...eachLine(source.sentLines)]).sort((a, b) => a - b),
  );
  const isWhole = linesOutside(file, sentLines).length === 0;
  const isSent = sources.some(({ status }) => status !== "skipped");
  const garbled = file.isUtf8 ? undefined : NOT_UTF8;
  const dropped = isWhole ? garbled : `the agent removes or rewrites the other lines, ${AS_IT_DOES}`;
  return {
    status: !isSent ? "skipped" : isWhole ? "full" : "truncated",
    when: isSent ? (trigger ? `when ${trigger.when}` : "in every request") : undefined,
    importedBy: importedBy.map((place) => ({ path: tree.show(place.path), line: place.line })),
    sentLines,
    because: loss ? lossReason(tree, loss, path) : dropped,
    lostLines: isSent ? sources.flatMap((source) => source.loss?.lines ?? []) : undefined,
  };
}

/** Undefined where this prompt has nothing to do with the file. */
function outlineIn(tree: FileTree, file: TextFile, prompt: Prompt): Outline | undefined {
  const isIt = ({ path }: { path?: string }): boolean =>
    path !== undefined && tree.realPath(path) === tree.realPath(file.path);
  const [source, ...more] = prompt.sources.filter(isIt);
  if (source) return source.listing ? listedOutline(tree, file, source) : sentOutline(tree, file, [source, ...more]);
  const because = prompt.passedOver.find(isIt)?.because;
  return because === undefined ? undefined : { status: "skipped", importedBy: [], sentLines: [], because };
}

function unreadReason(
  tree: FileTree,
  file: TextFile,
  prompts: readonly Prompt[],
  problems: readonly Problem[],
): string {
  const namesIt = ({ subject = "", at }: Problem): boolean =>
    [tree.root, dirname(at.path)].some(
      (from) => resolveWritten(subject.replace(/^@|[.,;:!?)]{1,8}$/g, ""), from, tree.home) === file.path,
    );
  const broken = problems.find((problem) => problem.kind === "broken-import" && namesIt(problem));
  if (broken) return `its import at ${tree.show(broken.at.path)}:${broken.at.line} does not work there`;
  if (file.text.trim() === "") return "it is empty";
  const isOfSkill = ({ kind, path }: Source): boolean =>
    kind === "skill" && path?.endsWith("/SKILL.md") === true && isWithin(file.path, dirname(path));
  return prompts.some(({ sources }) => sources.some(isOfSkill))
    ? "it is one of a skill's files, which arrive only if the agent opens them"
    : NOT_LOOKED_FOR;
}

/** A line or section that the agent leaves out by design is not blamed on a limit. */
function detailed(file: TextFile, { lostLines, ...outline }: Outline, line?: number): Omit<Fate, "startFolders"> {
  const isSpared = (first: number, last: number): boolean =>
    lostLines?.every(([from, to]) => to < first || last < from) ?? false;
  const lineArrives = line === undefined ? undefined : hasLine(outline.sentLines, line);
  const isLeftOut = line !== undefined && !lineArrives && isSpared(line, line);
  const leftOut = (at: number): string =>
    file.line(at).trim() ? `the agent removes or rewrites it, ${AS_IT_DOES}` : "it is blank";
  const isLineGarbled = line !== undefined && lineArrives && !file.isUtf8 && /[\0\uFFFD]/.test(file.line(line));
  return {
    ...outline,
    because: isLeftOut ? leftOut(line) : isLineGarbled ? NOT_UTF8 : outline.because,
    lineArrives,
    isLineGarbled: isLineGarbled || undefined,
    sections: sectionFates(file, outline.sentLines).flatMap((section) => {
      if (!isSpared(section.first, section.last)) return section;
      return section.status === "lost" ? [] : { ...section, status: "kept" };
    }),
  };
}

/** A cut says most, then a file that is sent, then one that could be. */
function rankOf({ status, when }: Outline): number {
  const isAlways = when === "in every request";
  return status === "truncated" && isAlways ? 0 : isAlways ? 1 : when ? 2 : 3;
}

/** A config is not sent as text, but it shapes the request. */
function configOutline(
  session: Session,
  file: TextFile,
  prompt: Prompt,
  problems: readonly Problem[],
): Outline | undefined {
  const isConfig = whereOf(file.path) === "config" || /\.ya?ml$/.test(file.path);
  const effects = isConfig ? effectsOf(session, file, prompt, problems) : undefined;
  const asServer = outlineIn(session.tree, file, prompt);
  return effects && { ...(asServer ?? AS_CONFIG), effects };
}

function fatesOf(
  session: Session,
  file: TextFile,
  prompts: Group<Prompt>,
  problems: readonly Problem[],
  line?: number,
): AgentFates {
  const [{ agent, profile, installed }] = prompts;
  const { tree } = session;
  const nearest = prompts.findLast(({ cwd }) => isWithin(file.path, cwd)) ?? prompts[0];
  const asConfig = configOutline(session, file, nearest, problems);
  const known = (asConfig ? [nearest] : prompts).flatMap((prompt) => {
    const outline = asConfig ?? outlineIn(tree, file, prompt);
    return outline ? { prompt, outline } : [];
  });
  const own = problems.filter((problem) => problem.agent.id === agent.id);
  const because = known.length ? undefined : unreadReason(tree, file, prompts, own);
  const unread: Outline = { status: "skipped", importedBy: [], sentLines: [], because };
  const outcomes = known.length ? known : prompts.map((prompt) => ({ prompt, outline: unread }));
  const fates = [...groupBy(outcomes, ({ outline }) => JSON.stringify(outline)).values()].map((group): Fate => {
    const [{ outline }] = group;
    return {
      startFolders: group.map(({ prompt }) => tree.show(prompt.cwd)),
      ...detailed(file, outline, line),
    };
  });
  fates.sort((a, b) => rankOf(a) - rankOf(b));
  return {
    agent: agent.id,
    agentName: agent.name,
    profile: profile ?? null,
    plugin:
      installed?.name ?? prompts.flatMap(({ sources }) => sources).find(({ path }) => path === file.path)?.plugin?.name,
    startFolderCount: asConfig && nearest.cwd === tree.root ? 1 : prompts.length,
    fates: fates as Group<Fate>,
  };
}

export interface WhyOptions {
  line?: number;
  /** Whether to give the file's text too. */
  lines?: boolean;
}

/** What each agent, in each start folder, does with the file at this absolute path. */
export function explainFile(session: Session, path: string, options: WhyOptions): WhyResult {
  const { tree, policy } = session;
  const file = tree.read(path);
  if (!file)
    throw new UsageError(
      `${tree.show(path)} was not read: ${tree.refused.get(path) ?? "it is outside the repository"}.`,
    );
  const { line } = options;
  if (line !== undefined && (line < 1 || line > file.lineCount)) {
    throw new UsageError(`${tree.show(path)} has ${count(file.lineCount, "line")}, so it has no line ${line}.`);
  }
  // Someone who asks about an example's file means an agent started there.
  const folders = isWithin(path, tree.root) && !ownershipOf(tree, policy, [])(dirname(path)) ? [dirname(path)] : [];
  const here = session.model({ folders, everywhere: true });
  const { installs, problems } = modelInstalls(session, folders, here.prompts);
  const knowsIt = (prompt: Prompt): boolean => outlineIn(tree, file, prompt) !== undefined;
  const users = installs.map(({ prompt }) => prompt).filter(knowsIt);
  const asPluginConfig = (whereOf(path) === "config" ? pluginEffectsOf(session, file, installs, problems) : [])
    .filter(({ prompt }) => !users.some(({ agent }) => agent.id === prompt.agent.id))
    .map(({ prompt: { agent, profile }, effects }): AgentFates => {
      const fate = { startFolders: ["."], ...detailed(file, { ...AS_CONFIG, effects }, line) };
      return { agent: agent.id, agentName: agent.name, profile: profile ?? null, startFolderCount: 1, fates: [fate] };
    });
  // Of a plugin's file, "the agent does not look for it here" says nothing.
  const isTold = ({ agent }: Prompt): boolean =>
    users.length === 0 || here.prompts.some((each) => each.agent.id === agent.id && knowsIt(each));
  const byAgent = groupBy(
    [...here.prompts.filter(isTold), ...users],
    ({ agent, profile, installed }) => `${agent.id} ${profile} ${installed?.name}`,
  );
  const saysMore = ({ fates }: AgentFates): boolean => fates.some(({ because }) => because !== NOT_LOOKED_FOR);
  const agents = [...byAgent.values()]
    .map((group) => fatesOf(session, file, group, [...here.problems, ...problems], line))
    .filter((each) => asPluginConfig.length === 0 || saysMore(each))
    .concat(asPluginConfig);
  const isSent = agents.some(({ fates }) => fates.some(({ sentLines }) => sentLines.length > 0));
  // A config can hold a secret in a shape that we do not know.
  const mayShow = isSent || !(whereOf(path) === "config" || /\/\.env[^/]*$|\.ya?ml$/.test(path));
  if (options.lines && !mayShow)
    throw new UsageError(`No line of ${tree.show(path)} is sent, and it may hold secrets. Leave out --lines.`);
  return {
    schemaVersion: 1,
    root: tree.root,
    path: tree.show(path),
    line: line ?? null,
    agents,
    lines: options.lines ? redactedLines(file) : undefined,
  };
}
