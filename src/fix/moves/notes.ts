import { unique } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import type { Session } from "../../engine/session.ts";
import { isWithin } from "../../files/paths.ts";
import { isGitIgnored } from "../../files/search.ts";
import { distinctSources } from "../../prompt/totals.ts";
import { whyUnmovable } from "./candidates.ts";
import { archiveOf, folderFor } from "./destinations.ts";

const MOST_NAMED = 3;

function whyNothingMoves(session: Session, path: string): string | undefined {
  const { tree } = session;
  if (!isWithin(path, tree.root)) return "it is outside the repository. Run optimize in its own folder";
  const file = tree.read(path);
  const cause = file && whyUnmovable(tree, file);
  if (cause || folderFor(session, path)) return cause;
  if (!isGitIgnored(tree, path)) return "each folder that could take its text is ignored by git or cannot be written";
  const archive = archiveOf(session, path);
  return `git ignores it but would take the moved text. Add ${archive ? tree.show(archive) : "agent-docs"}/ to .gitignore`;
}

/** The files that some agent gets through an import. */
function importedIn(session: Session): Set<string> {
  const sources = distinctSources(session.analyze().prompts);
  return new Set(sources.flatMap(({ path, importedBy }) => (importedBy && path) || []));
}

/** What a list of moves does not show: which of these files could shed nothing, and those that went with a moved import. */
export function notesOn(session: Session, after: Session, paths: readonly string[]): string[] {
  const { tree } = session;
  const stuck = unique(paths.map((path) => tree.realPath(path) ?? path)).flatMap((path) => {
    const cause = whyNothingMoves(session, path);
    return cause ? `Nothing moves out of ${tree.show(path)}, since ${cause}.` : [];
  });
  const stillImported = importedIn(after);
  const gone = [...importedIn(session)].filter((path) => !stillImported.has(path)).map(tree.show);
  if (gone.length === 0) return stuck;
  return [...stuck, `An import moves with its section, so ${list(gone, MOST_NAMED)} will arrive only on demand too.`];
}
