import { unique } from "../base/collections.ts";
import { isConfigPath } from "../config/load.ts";
import { openedByAgents } from "../engine/analysis.ts";
import type { Session } from "../engine/session.ts";
import type { Finding } from "../findings/finding.ts";
import type { LeftOut } from "../findings/result.ts";
import { whereOf } from "../parse/secrets.ts";

/** The files that the user named and that no agent and no rule has anything to do with. */
function uncheckedFiles(session: Session): string[] {
  const { tree, setup } = session;
  const named = (setup.paths ?? []).filter((path) => !tree.isFolder(path));
  if (named.length === 0) return [];
  const { prompts, installs, manifests, findings, hidden } = session.analyze();
  const judged = new Set(
    [...findings, ...hidden.map(({ finding }) => finding)].flatMap(({ path, cause }) => [path, cause?.path]),
  );
  const ofPlugins = installs.flatMap(({ plugin, prompt }) => [plugin.at, ...prompt.sources]);
  const used = unique(
    [...prompts.flatMap(({ sources }) => sources), ...ofPlugins, ...manifests].flatMap(({ path }) => path ?? []),
  );
  const real = new Set(used.map((path) => tree.realPath(path)));
  const doubtful = named.filter(
    (path) => !real.has(tree.realPath(path)) && !judged.has(tree.show(path)) && !isConfigPath(tree, path),
  );
  if (!doubtful.some((path) => whereOf(path) === "config")) return doubtful;
  // A config is no source. It was checked if the agents' models open it by themselves.
  const opened = openedByAgents(session);
  return doubtful.filter((path) => whereOf(path) !== "config" || !opened.has(tree.realPath(path)));
}

/** All that a run skipped or hid. `rate` gives a finding the severity that it would have if it were shown. */
export function leftOutOf(session: Session, rate: (findings: Finding[]) => Finding[]): LeftOut {
  const { hidden, skippedFolders, omittedAgents } = session.analyze();
  const hiddenBy = (cause: string): Finding[] => hidden.filter(({ by }) => by === cause).map(({ finding }) => finding);
  const isProblem = ({ severity }: Finding): boolean => severity !== "info";
  return {
    errorsOutsidePaths: rate(hiddenBy("paths")).filter(({ severity }) => severity === "error").length,
    hiddenByComments: hiddenBy("comment").length,
    hiddenByConfig: hiddenBy("config").filter(isProblem).length,
    files: uncheckedFiles(session).map(session.tree.show),
    folders: skippedFolders.map(session.tree.show),
    agents: [...omittedAgents],
    submodules: [],
  };
}
