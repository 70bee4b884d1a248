import { child, dirname } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { AgentContext } from "../shared/agent.ts";
import { folderTrigger, patternTrigger } from "../shared/editor-rules.ts";
import { loadOffers, type SkillFolder, skillOffers } from "../shared/editor-skills.ts";
import type { Loaded } from "../shared/loaded.ts";
import { looseFields } from "../shared/loose-fields.ts";
import { CURSOR, NESTED_SKILL_FOLDERS, SKILL_FOLDERS } from "./data.ts";

function skillFolders({ tree, isOwn }: AgentContext): SkillFolder[] {
  const folderAt = (path: string): SkillFolder => ({
    path,
    maxDepth: Infinity,
    isNative: path.endsWith("/.cursor/skills"),
  });
  const top = [tree.root, tree.home].flatMap((base) => SKILL_FOLDERS.map((name) => child(base, name)));
  const nested = allFolders(tree).filter(
    (path) => NESTED_SKILL_FOLDERS.some((name) => path.endsWith(`/${name}`)) && !top.includes(path) && isOwn(path),
  );
  return [
    ...[...new Set(top)].map(folderAt),
    ...nested.map((path) => ({ ...folderAt(path), trigger: folderTrigger(tree, dirname(dirname(path))) })),
  ];
}

export function listSkills(context: AgentContext): Loaded {
  const offers = skillOffers(context, skillFolders(context)).map((offer) => {
    const fields = looseFields(offer.file);
    const scope = fields.get("paths") ?? fields.get("globs");
    return scope && !offer.trigger ? { ...offer, scope, trigger: patternTrigger(context.tree, scope) } : offer;
  });
  return loadOffers(CURSOR, context, offers);
}
