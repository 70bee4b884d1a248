import { oncePer } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import { MemoryStore } from "../files/memory-store.ts";
import { child, resolve } from "../files/paths.ts";
import type { Finding } from "../findings/finding.ts";
import { type Earlier, isAboutSuppressions } from "../findings/rule.ts";
import { LOCK_FILE, readLock } from "../manifests/lock.ts";
import { earlierView } from "./earlier.ts";
import { asKnown, compareFindings, rulesBehind } from "./known-findings.ts";
import { renamesBetween } from "./renames.ts";

/** A lock file that is broken in the base must not stop the change that mends it, so the present one stands in. */
function withSoundLock(before: FileTree, after: FileTree): FileTree {
  try {
    readLock(before);
    return before;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
  const path = child(after.root, LOCK_FILE);
  return before.over(new MemoryStore([[path, after.read(path)?.bytes ?? null]], before.store));
}

/** The run, with rules that see what was lost since an earlier tree. That tree excuses no finding. */
export function withLossesSince(present: Session, earlier: FileTree): Session {
  const before = present.but({ tree: withSoundLock(earlier, present.tree), paths: [] });
  return present.but({
    base: (after) => ({
      ...earlierView(before, after),
      promptOf: undefined,
      installOf: undefined,
      manifestOf: undefined,
    }),
  });
}

export interface Compared {
  /** The run, with rules that can see the base. */
  session: Session;
  earlier: Required<Earlier>;
  /** Its findings that are new or worse. */
  fresh: Finding[];
  /** The same for findings that the run does not show. */
  freshAmong(findings: readonly Finding[]): Finding[];
}

/** Judges a session and an earlier tree, both under the present config. */
export function compareWithBase(present: Session, baseTree: FileTree): Compared {
  const { tree, rules, rule, setup } = present;
  const paths = [tree.root, ...(setup.paths ?? []).filter((path) => baseTree.exists(path))];
  const before = present.but({ tree: withSoundLock(baseTree, tree), paths });
  const viewOf = oncePer((after: Session) => earlierView(before, after));
  const session = present.but({ base: viewOf });

  const freshAmong = (findings: readonly Finding[]): Finding[] => {
    const behind = rulesBehind(findings, rules);
    const needsAll = behind.some(isAboutSuppressions);
    const known = (needsAll ? before.analyze() : before.analyze().judge(behind)).findings;
    const renames = renamesBetween(
      baseTree,
      tree,
      known.map(({ path }) => resolve(tree.root, path)),
    );
    const pathNow = (path: string): string => {
      const renamed = renames.get(resolve(tree.root, path));
      return renamed ? tree.show(renamed) : path;
    };
    return compareFindings(findings, known.map(asKnown), rule, pathNow).fresh;
  };
  return { session, earlier: viewOf(session), fresh: freshAmong(session.analyze().findings), freshAmong };
}
