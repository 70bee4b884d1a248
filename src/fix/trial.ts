import { cached, oncePer, unique } from "../base/collections.ts";
import { compile, EditRefused } from "../edits/compile.ts";
import type { ChangeSet, Edit } from "../edits/edit.ts";
import { whyNotWritable } from "../edits/writable.ts";
import { billedPrompts, fallsOf, savingOf } from "../engine/billing.ts";
import { promptId } from "../engine/fold.ts";
import { asNamedIn } from "../engine/select-agents.ts";
import type { Session } from "../engine/session.ts";
import type { Effect, Finding, FindingId } from "../findings/finding.ts";
import { identityOf, without } from "../findings/identity.ts";
import { cents } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { baseTokens } from "../prompt/totals.ts";

/** Some edits made in memory, and what a fresh lint then shows. */
export interface Trial {
  session: Session;
  changes: ChangeSet;
  ended: Finding[];
  added: Finding[];
  effect: Effect;
}

/** Why some edits cannot be made, as a clause that names the file. */
export interface Refusal {
  refusal: string;
}

const keyOf = ({ agent, profile, cwd }: Prompt): string => JSON.stringify([agent.id, profile, cwd]);
const idOf = ({ rule, severity, path, line }: Finding): FindingId => ({ rule, severity, path, line });

/** The start folders in which a limit takes lines from some agent. */
function losingFolders(findings: readonly Finding[]): string[] {
  const cuts = findings.filter(({ loss }) => loss?.budget && loss.lines.length > 0);
  return unique(cuts.flatMap(({ prompts }) => prompts.map(({ cwd }) => cwd)));
}

function tokenChanges({ tree }: Session, before: readonly Prompt[], after: readonly Prompt[]): Effect["tokens"] {
  const earlier = new Map(before.map((prompt) => [keyOf(prompt), prompt]));
  const atRoot = (prompt: Prompt): Prompt | undefined => earlier.get(keyOf({ ...prompt, cwd: tree.root }));
  return after.flatMap((prompt) => {
    // A new instruction file makes its folder a start folder, where the agent had what it has at the root.
    const previous = earlier.get(keyOf(prompt)) ?? atRoot(prompt);
    const change = previous ? baseTokens(prompt) - baseTokens(previous) : 0;
    return change ? { ...promptId(tree, prompt), change } : [];
  });
}

/** Lints every agent on a changed tree. */
export function tryChanges(session: Session, changes: ChangeSet): Trial {
  const changed = changes.size ? session.with(changes) : session;
  const [before, after] = [session.analyze(), changed.analyze()];
  const identity = identityOf(session.traitsOf);
  const ended = without(before.everywhere, after.everywhere, identity);
  const added = without(after.everywhere, before.everywhere, identity);
  const [losing, stillLosing] = [losingFolders(before.everywhere), new Set(losingFolders(after.everywhere))];
  const effect = {
    ended: ended.map(idOf),
    added: added.map(idOf),
    tokens: tokenChanges(session, before.prompts, after.prompts),
    dollars: cents(0 - savingOf(fallsOf(session, billedPrompts(session, before.prompts), changed, after.prompts))),
    startFolders: { losing: losing.length, saved: losing.filter((cwd) => !stillLosing.has(cwd)).length },
  };
  return { session: changed, changes, ended, added, effect };
}

/** What some edits make of the files, if they can be made and written. */
export function changesOf({ tree }: Session, edits: readonly Edit[]): ChangeSet | Refusal {
  for (const path of unique(edits.map((edit) => edit.path))) {
    const reason = whyNotWritable(tree, path);
    if (reason) return { refusal: `${tree.show(path)} cannot be written, since ${reason}` };
  }
  try {
    return compile(tree, edits);
  } catch (error) {
    if (error instanceof EditRefused) return { refusal: error.message };
    throw error;
  }
}

/** How some edits change the size of these agents' prompts. It runs no rule. */
export function tokensAfter(
  session: Session,
  edits: readonly Edit[],
  agents: readonly string[],
): Effect["tokens"] | undefined {
  const changes = changesOf(session, edits);
  if ("refusal" in changes) return undefined;
  const before = session.analyze().prompts.filter(({ agent }) => agents.includes(agent.id));
  const named = agents.map((id) => asNamedIn(session.setup.agents, id));
  const starts = { folders: unique(before.map(({ cwd }) => cwd)), everywhere: false, skipsData: true };
  return tokenChanges(session, before, session.with(changes).model(starts, { agents: named }).prompts);
}

const trialsOf = oncePer((_: Session) => new Map<string, Trial | Refusal>());

/** Findings often share a remedy, so equal edits are tried once. */
export function tryEdits(session: Session, edits: readonly Edit[]): Trial | Refusal {
  return cached(trialsOf(session), JSON.stringify(edits), () => {
    const changes = changesOf(session, edits);
    return "refusal" in changes ? changes : tryChanges(session, changes);
  });
}

/** How many different trials a session has made. */
export function trialCount(session: Session): number {
  return trialsOf(session).size;
}

export function isTried(session: Session, edits: readonly Edit[]): boolean {
  return trialsOf(session).has(JSON.stringify(edits));
}
