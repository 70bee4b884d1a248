import { groupBy, unique } from "../base/collections.ts";
import { asNamedIn } from "../engine/select-agents.ts";
import type { Session } from "../engine/session.ts";
import type { Earlier } from "../findings/rule.ts";
import type { Manifest } from "../manifests/manifest.ts";
import { counterpartOf } from "../prompt/install.ts";
import { previousIn } from "../prompt/previous.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { renamesBetween } from "./renames.ts";

const placeOf = ({ agent, cwd }: Prompt): string => `${agent.id}\0${cwd}`;

/** A session's prompts, and those of its agents in the folders where only the other side starts them. */
function promptsBeside(session: Session, others: readonly Prompt[]): Prompt[] {
  const { prompts } = session.analyze();
  const [places, ids] = [new Set(prompts.map(placeOf)), new Set(prompts.map(({ agent }) => agent.id))];
  const missing = others.filter(
    (other) => ids.has(other.agent.id) && !places.has(placeOf(other)) && session.tree.isFolder(other.cwd),
  );
  const more = [...groupBy(missing, ({ agent }) => agent.id)].flatMap(([id, own]) => {
    const agents = [asNamedIn(session.setup.agents, id)];
    const folders = unique(own.map(({ cwd }) => cwd));
    return session.model({ folders, everywhere: false, skipsData: true }, { agents }).prompts;
  });
  return [...prompts, ...more];
}

function pairsOf(before: Session, after: Session): ReturnType<Earlier["pairs"]> {
  if (after.analyze().isServerOnly) return [];
  const now = groupBy(promptsBeside(after, before.analyze().prompts), placeOf);
  return promptsBeside(before, after.analyze().prompts)
    .filter(({ cwd }) => after.tree.isFolder(cwd))
    .map((prompt) => {
      const here = now.get(placeOf(prompt));
      // A sole profile has no name, so the default one gains or loses its name when others come or go.
      const same = here?.find(({ profile }) => profile === prompt.profile) ?? (prompt.profile ? undefined : here?.[0]);
      const rest = here?.[0] ?? { ...prompt, sources: [], passedOver: [] };
      return { before: prompt, after: same ?? rest, isGone: !same };
    });
}

function manifestBefore(before: Session, after: Session, path: string): Manifest | undefined {
  const { manifests } = before.analyze();
  const same = manifests.find((manifest) => manifest.path === path);
  if (same) return same;
  const renames = renamesBetween(
    before.tree,
    after.tree,
    manifests.map((manifest) => manifest.path),
  );
  return manifests.find((manifest) => renames.get(manifest.path) === path);
}

/** What the rules of one session may ask about an earlier one. */
export function earlierView(before: Session, after: Session): Required<Earlier> {
  const { prompts, installs } = before.analyze();
  const paths = unique(prompts.flatMap(({ sources }) => sources)).flatMap(({ path }) => path ?? []);
  const renames = renamesBetween(before.tree, after.tree, paths);
  const origins = new Map([...renames].map(([was, is]) => [is, was]));
  const pathBefore = (path: string): string => origins.get(path) ?? path;
  return {
    promptOf: previousIn(prompts, pathBefore),
    installOf: (install) => counterpartOf(install, installs),
    manifestOf: (path) => manifestBefore(before, after, path),
    pairs: () => pairsOf(before, after),
    pathNow: (path) => renames.get(path) ?? path,
    pathBefore,
  };
}
