import { type Group, groupBy, maxBy, unique } from "../base/collections.ts";
import { count, dollars, list, number } from "../base/words.ts";
import { type Effect, type Finding, type FindingRemedy, isCut, isSameFinding } from "../findings/finding.ts";

/** In dollars a month. A smaller effect is said in tokens alone. */
const WORTH_SAYING = 0.5;

/** A headline, then any further sentences, each on a line of its own. */
export function messageOf({ headline, details }: Finding): string {
  return [headline, ...details].join("\n");
}

/** "adds 1,200 tokens to each request"; nothing where no base prompt changes. */
export function describeTokens(tokens: Effect["tokens"]): string | undefined {
  const changes = tokens.map(({ change }) => change);
  if (changes.length === 0) return undefined;
  const [least, most] = [Math.min(...changes), Math.max(...changes)];
  if (most > 0 && least < 0)
    return `takes up to ${count(-least, "token")} off some requests (but adds up to ${number(most)} to others)`;
  if (most > 0)
    return `adds ${least === most ? `${count(most, "token")} to each` : `up to ${count(most, "token")} to a`} request`;
  return `takes ${least === most ? `${count(-most, "token")} off each` : `up to ${count(-least, "token")} off a`} request`;
}

function describeDollars({ dollars: change }: Effect): string | undefined {
  if (Math.abs(change) < WORTH_SAYING) return undefined;
  return change < 0 ? `saves ${dollars(-change)} a month` : `costs ${dollars(change)} more a month`;
}

function describeOutcome(finding: Finding, { ended, startFolders: { losing, saved } }: Effect): string | undefined {
  const isEnded = ended.some((each) => isSameFinding(each, finding));
  if (!isCut(finding)) return isEnded ? undefined : "does not end this by itself";
  if (losing < 2 || saved === 0) return isEnded ? "ends this cut" : "does not end this cut by itself";
  const share =
    saved < losing ? `${number(saved)} of the ${number(losing)}` : losing > 2 ? `all ${number(losing)}` : "both";
  return `saves ${share} start folders that lose text`;
}

function describeAdded({ added }: Effect): string | undefined {
  const problems = added.filter(({ severity }) => severity !== "info");
  const kinds = [...groupBy(problems, ({ severity }) => severity)].map(([severity, { length }]) =>
    count(length, `new ${severity}`),
  );
  return kinds.length ? `brings ${list(kinds)} (${list(unique(problems.map(({ rule }) => rule)), 3)})` : undefined;
}

/** What a trial showed, in a sentence. */
function describeEffect(finding: Finding, { effect, tokens = [] }: FindingRemedy): string | undefined {
  const clauses = effect
    ? [describeOutcome(finding, effect), describeTokens(effect.tokens), describeDollars(effect), describeAdded(effect)]
    : [describeTokens(tokens)];
  const said = clauses.filter((clause) => clause !== undefined);
  return said.length ? `That ${list(said)}.` : undefined;
}

function describeRemedy(finding: Finding, remedy: FindingRemedy, index: number): string {
  const { text, alsoFor, effect, caveat, ignoredFile, safe } = remedy;
  const continued = text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
  return [
    alsoFor ? `For ${alsoFor}, ${continued}` : index > 0 ? `Or ${continued}` : text,
    describeEffect(finding, remedy),
    caveat,
    ignoredFile && `Git ignores ${ignoredFile}, so that helps this clone alone.`,
    safe && effect && "--fix does it.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Each way out, in whole sentences. */
export function waysOutOf(finding: Finding): string[] {
  return finding.remedies.map((remedy, index) => describeRemedy(finding, remedy, index));
}

export function helpOf(finding: Finding): string {
  return waysOutOf(finding).join(" ");
}

/** The worst first. */
export function byLoss(group: readonly Finding[]): Finding[] {
  return group.toSorted((a, b) => (b.harm?.value ?? 0) - (a.harm?.value ?? 0));
}

/** What is said of all the findings with one cause. */
export function blockWords(group: Group<Finding>): { headline: string; ways: string[] } {
  const [{ cause }] = group;
  const files = count(group.length, "file");
  // What is enough for the chain of files that is furthest over its limit is enough for them all.
  const speaker = maxBy(group, (finding) => finding.cause?.share?.shortfall ?? 0);
  if (cause?.share) return { headline: `${cause.headline}, so ${files} lose text`, ways: waysOutOf(speaker) };
  const isShared = group.every(({ remedies }) => remedies[0]?.text === speaker.remedies[0]?.text);
  const ways = [...waysOutOf(speaker), ...(isShared ? [] : ["Do likewise for the others."])];
  return { headline: `${cause?.headline}, so ${files} are never sent`, ways };
}

export const startFoldersOf = ({ prompts }: Finding): string[] => unique(prompts.map(({ cwd }) => cwd));
