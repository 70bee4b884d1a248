import { groupBy, sum, unique } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { count, quote, shellWord } from "../base/words.ts";
import { keyAt } from "../edits/config-edit.ts";
import type { Edit } from "../edits/edit.ts";
import type { Session } from "../engine/session.ts";
import type { Saving, UntriedSaving } from "../findings/cost-result.ts";
import type { Finding } from "../findings/finding.ts";
import { dollarsOf } from "../findings/ranking.ts";
import { plainTitle } from "../fix/moves/pieces.ts";
import { planMoves } from "../fix/moves/plan.ts";
import { type Trial, tryEdits } from "../fix/trial.ts";
import { type Share, sharesOf } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Remedy } from "../prompt/remedy.ts";

/** Each idea takes a run of the whole model, so only the dearest findings, files and servers get one. */
const MOST_OF_A_KIND = 6;

const HOW_TO_TRIM =
  '"agent-budget optimize --trim FILE" shows the sections, and --write moves them. They then arrive, and cost, only when the model follows a link.';

export interface Tried extends Pick<Saving, "rule" | "text" | "caveat" | "command" | "path" | "line" | "job"> {
  trial: Trial;
}

/** A change that may save money. It gives each way to make it in a session, which other changes may already have altered. */
export type Idea = (session: Session) => Tried[];

function trialOf(session: Session, edits: readonly Edit[] | undefined): Trial | undefined {
  const trial = edits?.length ? tryEdits(session, edits) : undefined;
  return trial && "refusal" in trial ? undefined : trial;
}

const waysOf = ({ remedies, whatIf }: Finding): Remedy[] => [...remedies, whatIf ?? []].flat();

const hasEdits = (finding: Finding): boolean => waysOf(finding).some(({ edits }) => edits?.length);

/** The dearest first. */
function moneyFindings(session: Session): Finding[] {
  const findings = session.analyze().findings.filter(({ rule }) => session.traitsOf(rule).costsMoney);
  return findings.sort((a, b) => dollarsOf(b) - dollarsOf(a));
}

/** Such as slowing a job that is in a database, or a heartbeat that has no config file yet. */
export function untriedSavings(session: Session): UntriedSaving[] {
  return moneyFindings(session).flatMap((finding) => {
    const { rule, headline, dollars, remedies, isAboutPrompt } = finding;
    const [first] = remedies;
    // A finding about the whole prompt only repeats the bill.
    const isUntried = first && dollars && !isAboutPrompt && !hasEdits(finding);
    return isUntried ? { rule, problem: headline, text: first.text } : [];
  });
}

function findingIdeas(session: Session): Idea[] {
  const jobs = session.analyze().prompts.flatMap(({ settings }) => settings.jobs ?? []);
  return moneyFindings(session)
    .filter(hasEdits)
    .slice(0, 2 * MOST_OF_A_KIND)
    .map(({ rule, path, line, subject }) => (now) => {
      const alike = now.analyze().findings.filter((each) => each.rule === rule && each.path === path);
      const same = alike.filter((each) => each.subject === subject);
      const finding = same.find((each) => each.line === line) ?? same[0];
      const job = jobs.find(({ id, at }) => id === subject && at && session.tree.show(at.path) === path)?.name;
      return (finding ? waysOf(finding) : []).flatMap(({ text, caveat, edits }) => {
        const trial = trialOf(now, edits);
        return trial ? { rule, text, caveat, path, line, job, trial } : [];
      });
    });
}

function trimIdea(rule: string, path: string): Idea {
  return (session) => {
    try {
      const { moves, trial } = planMoves(session, { trim: [path] });
      const [first] = moves;
      if (!first) return [];
      const shown = session.tree.show(path);
      const text = `Move ${moves.length > 1 ? count(moves.length, "section") : quote(plainTitle(first.piece.title))} out of ${shown}.`;
      const command = `agent-budget optimize --trim ${shellWord(shown)}`;
      return [{ rule, text, caveat: HOW_TO_TRIM, command, path: shown, line: first.piece.first, trial }];
    } catch (error) {
      // A plan that cannot be written is no saving.
      if (error instanceof UsageError) return [];
      throw error;
    }
  };
}

function serverIdea(session: Session, rule: string, shares: readonly Share[]): Idea[] {
  const server = shares[0]?.source.server;
  const file = server && session.tree.read(server.at.path);
  const key = file && keyAt(file, server.at, server.name);
  if (!key) return [];
  const { at, name } = server;
  const path = session.tree.show(at.path);
  const text = `If you do not use the MCP server ${quote(name)}, remove it from ${path}.`;
  const caveat = '"agent-budget usage" shows whether it is used.';
  return [
    (now) => {
      const trial = trialOf(now, [{ path: at.path, key, value: undefined }]);
      return trial ? [{ rule, text, caveat, path, line: at.line, trial }] : [];
    },
  ];
}

function dearest(shares: readonly Share[], keyOf: (share: Share) => unknown): Share[][] {
  const costOf = (some: readonly Share[]): number => sum(some, ({ dollars }) => dollars);
  return [...groupBy(shares, keyOf).values()]
    .filter((group) => costOf(group) > 0)
    .sort((a, b) => costOf(b) - costOf(a))
    .slice(0, MOST_OF_A_KIND);
}

/** What might lower these bills: the remedies of findings about money, files with reference text, and MCP servers. */
export function ideasFor(session: Session, billed: readonly Prompt[]): Idea[] {
  const { tree, policy, rules } = session;
  const shares = billed.flatMap((prompt) => sharesOf(prompt, session.workloadOf(prompt)));
  const ofKind = (kind: string): Share[] =>
    shares.filter(
      ({ source }) => source.kind === kind && source.path && !source.plugin && !policy.isIgnored(source.path),
    );
  const ruleFor = (kind: string): string => rules.find(({ traits }) => traits?.weighs === kind)?.id ?? "";
  const realPathOf = ({ source: { path = "" } }: Share): string => tree.realPath(path) ?? path;
  const files = unique(dearest(ofKind("instructions"), realPathOf).flatMap((group) => group.map(realPathOf)));
  const servers = dearest(ofKind("mcp"), ({ source }) => `${source.path}\0${source.name}`);
  return [
    ...findingIdeas(session),
    ...files.map((path) => trimIdea(ruleFor("instructions"), path)),
    ...servers.flatMap((group) => serverIdea(session, ruleFor("mcp"), group)),
  ];
}
