import { type Group, groupBy, maxBy, unique } from "../base/collections.ts";
import { list } from "../base/words.ts";
import type { SetKey } from "../edits/edit.ts";
import type { Session } from "../engine/session.ts";
import type { Finding } from "../findings/finding.ts";
import { keyName } from "../parse/node.ts";
import type { Remedy } from "../prompt/remedy.ts";
import { tryEdits } from "./trial.ts";

/** Raising a cap on one file can spend the total, which must then be raised too. */
const MOST_ROUNDS = 3;

const keysOf = ({ kind, edits = [] }: Remedy): SetKey[] =>
  kind === "raise" ? edits.filter((edit) => "key" in edit) : [];
const nameOf = ({ path, key }: SetKey): string => JSON.stringify([path, key]);
const raisesOf = ({ remedies }: Finding): Remedy[] => remedies.filter((remedy) => keysOf(remedy).length > 0);

/** The setting that a remedy raises, if it does. */
export function settingOf(remedy: Remedy): string {
  return keysOf(remedy).map(nameOf).join();
}

/** Each setting once, at the highest value that any of these asks for. */
function highest(edits: readonly SetKey[]): SetKey[] {
  return [...groupBy(edits, nameOf).values()].map((alike) => maxBy(alike, ({ value }) => Number(value)));
}

function describe({ tree }: Session, edits: readonly SetKey[]): string {
  const byFile = [...groupBy(edits, ({ path }) => path)].map(
    ([path, own]) => `${list(own.map(({ key, value }) => `${keyName(key)} to ${value}`))} in ${tree.show(path)}`,
  );
  return `Set ${byFile.join(", and ")}.`;
}

/**
 * One setting serves many findings, so they get one value between them. With `followsUp`, a trial shows which further
 * limits the same agents then run into, and those are raised as well.
 */
export function jointRaise(session: Session, setting: string, followsUp: boolean): Remedy {
  const asksFor = (finding: Finding): Remedy[] => raisesOf(finding).filter((remedy) => settingOf(remedy) === setting);
  const served = session.analyze().everywhere.filter((finding) => asksFor(finding).length > 0);
  const paths = new Set(served.map(({ path }) => path));
  const agents = new Set(served.flatMap((finding) => finding.agents));
  let latest = served.flatMap(asksFor) as Group<Remedy>;
  let edits = highest(latest.flatMap(keysOf));
  for (let round = 1; followsUp && round < MOST_ROUNDS; round++) {
    const trial = tryEdits(session, edits);
    if ("refusal" in trial) break;
    const next = trial.session
      .analyze()
      .everywhere.filter((finding) => paths.has(finding.path) || trial.added.includes(finding))
      .filter((finding) => finding.agents.every((agent) => agents.has(agent)))
      .flatMap(raisesOf);
    if (next.length === 0) break;
    [latest, edits] = [next as Group<Remedy>, highest([...edits, ...next.flatMap(keysOf)])];
  }
  // An earlier caveat about another limit is settled once that limit is raised too.
  const [caveat] = unique(latest.map((remedy) => remedy.caveat));
  return { text: describe(session, edits), caveat, kind: "raise", edits };
}
