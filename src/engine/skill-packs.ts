import type { AgentContext } from "../agents/shared/agent.ts";
import { basename, child, dirname, isWithin } from "../files/paths.ts";
import { findNamed } from "../files/search.ts";
import { topOf } from "../files/text-file.ts";
import type { Installable } from "../prompt/plugin.ts";
import type { Prompt } from "../prompt/prompt.ts";

/** A skill at the root, or in `skills/` with at most one folder of category between. Installers of skills look there. */
const IN_A_PACK = /^(?:skills\/(?:[^/]+\/){1,2})?SKILL\.md$/;

/** The skills that a repository offers with no manifest, as one pack. Those that a plugin holds or an agent here loads are not in it. */
export function skillPacksIn(
  { tree, isOwn }: AgentContext,
  plugins: readonly Installable[],
  prompts: readonly Prompt[],
): Installable[] {
  const { root } = tree;
  const offered = findNamed(tree, ["SKILL.md"]).filter((path) => IN_A_PACK.test(tree.show(path)) && isOwn(path));
  if (offered.length === 0 || plugins.some((plugin) => isWithin(child(root, "skills"), plugin.root))) return [];
  const met = prompts.flatMap(({ sources, passedOver }) => [
    ...sources,
    ...passedOver.filter(({ reason }) => reason !== "wrong-place"),
  ]);
  const loaded = new Set(met.flatMap(({ path }) => (path?.endsWith("/SKILL.md") && tree.realPath(path)) || []));
  const folders = new Set(offered.map(dirname));
  const files = offered.filter((path) => {
    const isInAnother =
      dirname(path) !== root && dirname(dirname(path)) !== root && folders.has(dirname(dirname(path)));
    return (
      !isInAnother && !loaded.has(tree.realPath(path) ?? path) && !plugins.some((plugin) => isWithin(path, plugin.root))
    );
  });
  const [first] = files;
  if (!first) return [];
  const pack = files.length === 1 ? dirname(first) : child(root, "skills");
  const name = files.length === 1 && pack !== root ? basename(pack) : "skills";
  return [
    { kind: "skill-pack", name, root: pack, at: topOf(first), skills: files.map(dirname), isMeantForAgent: true },
  ];
}
