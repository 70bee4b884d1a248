import { cached, groupBy, oncePer } from "../../src/base/collections.ts";
import { count, list, quote } from "../../src/base/words.ts";
import { dirname, isWithin } from "../../src/files/paths.ts";
import type { LineRange, TextFile } from "../../src/files/text-file.ts";
import { defineRule, type Earlier, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import { limitPhrase } from "../../src/prompt/budget.ts";
import { eachLine, hasLine, linesOutside, toRanges } from "../../src/prompt/lines.ts";
import type { Prompt, Source } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { linkedFiles } from "../shared/links.ts";
import { lostHeadings } from "../shared/losses.ts";
import { counted } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";

const MOST_NAMED = 4;
const KEPT_BY_EDIT = 0.6;
const MOST_COMPARED = 50;

/**
 * A line is known by its words, so that neither formatting it nor moving it to a place that arrives is a loss.
 * A ruler or a fence has none.
 */
function wordsOf(file: TextFile, line: number): string {
  const text = file.line(line);
  // The pattern for all scripts is slow to compile and to run.
  return text.replace(/^[ -~]*$/.test(text) ? /[^A-Za-z\d]+/g : /[^\p{L}\p{N}]+/gu, " ").trim();
}

const textsOf = (file: TextFile, lines: readonly LineRange[]): Set<string> =>
  new Set([...eachLine(lines)].map((line) => wordsOf(file, line)));
const allTexts = oncePer((file: TextFile) => textsOf(file, [[1, file.lineCount]]));

/** A skill that is listed arrives whole when it is used. */
const arrivingTexts = oncePer(({ file, listing, trigger, sentLines }: Source): ReadonlySet<string> => {
  if (!file) return new Set();
  return listing && (listing.listed || trigger) ? allTexts(file) : textsOf(file, sentLines);
});

/** A rule whose scope matches no file never loads. Both sides are held to today's files, so deleting code is no loss. */
function arriving({ files }: RuleContext, sources: readonly Source[], answers: Map<Source, boolean>): Source[] {
  return sources.filter((source) => {
    const { file, server, trigger } = source;
    return (
      file &&
      !server &&
      cached(answers, source, () => !trigger?.scope || !trigger.matches || files.some(trigger.matches))
    );
  });
}

function reasonIn(
  { prompts, root, show }: RuleContext,
  { agent, profile, sources, passedOver }: Prompt,
  path: string,
): { why: string; remedy?: Remedy } {
  const source = sources.find((each) => each.path === path);
  const passed = passedOver.find((each) => each.path === path);
  if (source?.loss) {
    const remedy = { text: "Make room ahead of the cut, or move the text to a file that is read on demand." };
    return { why: `The cause is ${limitPhrase(source.loss.budget)}.`, remedy };
  }
  if (passed) return { why: `The file is not sent because ${passed.because}.`, remedy: passed.remedy };
  const patterns = source?.trigger?.scope?.patterns.map((pattern) => quote(pattern, 80));
  if (patterns) return { why: `No file matches ${list(patterns, MOST_NAMED, "or")}, so this rule never loads.` };
  if (source) return { why: "The agent leaves that part out of the file." };
  const elsewhere = prompts.find(
    (other) =>
      other.agent.id === agent.id && other.profile === profile && other.sources.some((each) => each.path === path),
  );
  return {
    why: elsewhere
      ? `The file now arrives only from other start folders, such as ${elsewhere.cwd === root ? "the root" : show(elsewhere.cwd)}.`
      : "Nothing that the agent reads brings this file in any more.",
  };
}

function observe(context: RuleContext, file: TextFile, lost: readonly number[], prompt: Prompt): Observation {
  const isFiller = (line: number): boolean => wordsOf(file, line) === "";
  const [first = 1, last = first] = [lost[0], lost.at(-1)];
  const known = new Set(lost);
  const lines = toRanges([...eachLine([[first, last]])].filter((line) => known.has(line) || isFiller(line))).flatMap(
    ([from, to]): LineRange[] => {
      const own = lost.filter((line) => from <= line && line <= to);
      return own.length ? [[own[0] as number, own.at(-1) as number]] : [];
    },
  );
  const named = list(
    lines.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`)),
    MOST_NAMED,
  );
  const { why, remedy } = reasonIn(context, prompt, file.path);
  return {
    at: { path: file.path, line: first, column: 1 },
    endLine: last,
    in: [prompt],
    harm: { value: lost.length, unit: "line" },
    loss: { lines, budget: prompt.sources.find(({ path }) => path === file.path)?.loss?.budget.covers },
    message: (agents) => [
      lost.length > 1
        ? `With this change, lines ${named} never reach ${agents}`
        : `With this change, line ${named} never reaches ${agents}`,
      `That is ${count(lost.length, "line")} of text. ${why}`,
      ...lostHeadings(file, lines),
    ],
    remedies: [
      remedy ?? { text: "Undo that, or link to this file from one that the agent reads." },
      { text: "Delete the text, if it is no longer wanted." },
    ],
  };
}

/** Tells whether a line is a light edit of one that is gone: it starts alike and keeps most words. Each excuses one. */
function editsOf(gone: readonly string[]): (text: string) => boolean {
  const startOf = (text: string): string => text.split(" ", 2).join();
  const byStart = groupBy(gone, startOf);
  return (text) => {
    const words = new Set(text.split(" "));
    const isClose = (old: string[]): boolean =>
      old.filter((word) => words.has(word)).length >= KEPT_BY_EDIT * Math.max(old.length, words.size);
    const candidates = byStart.get(startOf(text)) ?? [];
    const index = candidates.slice(0, MOST_COMPARED).findIndex((old) => isClose(old.split(" ")));
    return index >= 0 && candidates.splice(index, 1).length > 0;
  };
}

/** A file that loads on demand from the root is not missed by someone who starts in an unrelated folder. */
function isForOtherFolder({ prompts, root }: RuleContext, { agent, cwd }: Prompt, path: string): boolean {
  if (cwd === root || isWithin(cwd, dirname(path))) return false;
  const atRoot = prompts.find((other) => other.agent.id === agent.id && other.cwd === root);
  return atRoot?.sources.some((source) => source.path === path && source.trigger) ?? false;
}

const isSameRuns = (these: readonly LineRange[], those: readonly LineRange[]): boolean =>
  these.length === those.length &&
  these.every((run, index) => run[0] === those[index]?.[0] && run[1] === those[index][1]);

function* lostIn(
  context: RuleContext,
  base: Earlier,
  earlier: Source[],
  now: Source[],
  prompt: Prompt,
): Iterable<Observation> {
  const { files } = context;
  const sentNow = groupBy(now, ({ file }) => file);
  const linked = oncePer((sources: Source[]) => linkedFiles(context, sources));
  const had = groupBy(earlier, ({ path = "" }) => base.pathNow(path));
  const cut = groupBy(
    prompt.sources.filter(({ loss }) => loss?.lines.length),
    ({ path = "" }) => path,
  );
  for (const path of new Set([...had.keys(), ...cut.keys()])) {
    const file = files.read(path);
    if (!file) continue;
    const [before = [], after = []] = [had.get(path), sentNow.get(file)];
    const isAsBefore = (old: Source): boolean =>
      old.file === file &&
      after.some(
        (source) => isSameRuns(source.sentLines, old.sentLines) && source.listing?.listed === old.listing?.listed,
      );
    if (before.length > 0 && before.every(isAsBefore)) continue;
    const unsent = linesOutside(
      file,
      after.flatMap(({ sentLines }) => sentLines),
    );
    if (unsent.length === 0) continue;
    const cutLines = cut.get(path)?.flatMap(({ loss }) => loss?.lines ?? []) ?? [];
    const written = new Set(before.flatMap((old) => (old.file ? [...allTexts(old.file)] : [])));
    const didArrive = (text: string): boolean => before.some((old) => arrivingTexts(old).has(text));
    const isEditOfLost = editsOf([...written].filter((text) => !didArrive(text) && !allTexts(file).has(text)));
    const wasWanted = (text: string, line: number): boolean =>
      didArrive(text) ||
      // What the change writes past a cut has never arrived, and is lost by this change all the same.
      (hasLine(cutLines, line) && !written.has(text) && !isEditOfLost(text));
    const arrives = (text: string): boolean =>
      [after, now].some((sources) => sources.some((source) => arrivingTexts(source).has(text)));
    const lost = [...eachLine(unsent)].filter((line) => {
      const text = wordsOf(file, line);
      return text !== "" && wasWanted(text, line) && !arrives(text);
    });
    const isOnDemand = (): boolean =>
      linked(now).has(files.realPath(path) ?? path) || isForOtherFolder(context, prompt, path);
    // A link does not bring back what a limit cuts from a file that the agent believes it has.
    if (lost.length > 0 && (cutLines.length > 0 || !isOnDemand())) yield observe(context, file, lost, prompt);
  }
}

export default defineRule({
  id: "newly-lost-text",
  group: "truncation",
  severity: "error",
  summary: "With --base: after this change, lines that are still in a file no longer reach an agent",
  options: {},
  traits: { losesText: true, yieldsToErrors: true, needs: ["base"], holdsFor: ["undecodable"] },
  measure: counted("lost"),
  *check(context) {
    const { base } = context;
    if (!base) return;
    const answers = new Map<Source, boolean>();
    for (const { before, after, isGone } of base.pairs()) {
      // A team may stop using an agent. Its text is lost only if no other agent gets it.
      const sources = isGone ? [...after.sources, ...allSources(context.prompts).keys()] : after.sources;
      yield* lostIn(
        context,
        base,
        arriving(context, before.sources, answers),
        arriving(context, sources, answers),
        after,
      );
    }
  },
});
