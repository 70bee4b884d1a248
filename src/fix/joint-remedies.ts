import { cached } from "../base/collections.ts";
import type { Session } from "../engine/session.ts";
import { isWithin } from "../files/paths.ts";
import { isGitIgnored } from "../files/search.ts";
import type { Finding, FindingRemedy } from "../findings/finding.ts";
import type { Remedy } from "../prompt/remedy.ts";
import { jointRaise, settingOf } from "./raise-limit.ts";
import { trialCount } from "./trial.ts";

/** A file that a remedy writes and that other clones would never get. A finding in that very file is its owner's own. */
function ignoredFileOf({ tree }: Session, finding: Finding, { edits = [] }: Remedy): string | undefined {
  const isIgnored = (path: string): boolean => isWithin(path, tree.root) && isGitIgnored(tree, path);
  const path = edits.find((edit) => isIgnored(edit.path))?.path;
  return path && (tree.show(path) !== finding.path || !tree.exists(path)) ? tree.show(path) : undefined;
}

/**
 * The findings with one value for each raised setting across the repository, and with the remedies marked that write
 * an ignored file. A raise is followed up by trials until the session has made `mostTrials`.
 */
export function withJointRemedies(session: Session, findings: readonly Finding[], mostTrials: number): Finding[] {
  const raises = new Map<string, Remedy>();
  return findings.map((finding) => {
    const remedies = finding.remedies.map((remedy): FindingRemedy => {
      const setting = settingOf(remedy);
      const joint =
        setting && cached(raises, setting, () => jointRaise(session, setting, trialCount(session) < mostTrials));
      return { ...remedy, ...joint, ignoredFile: ignoredFileOf(session, finding, joint || remedy) };
    });
    return { ...finding, remedies };
  });
}
