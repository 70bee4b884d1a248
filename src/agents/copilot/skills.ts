import { unique } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { loadOffers, skillOffers } from "../shared/editor-skills.ts";
import type { Loaded } from "../shared/loaded.ts";
import { COPILOT, HOME_SKILL_FOLDERS, OWN_SKILL_FOLDER, SKILL_FOLDERS } from "./data.ts";

export function listSkills(context: AgentContext): Loaded {
  const { root, home } = context.tree;
  const paths = [
    ...SKILL_FOLDERS.map((name) => child(root, name)),
    ...HOME_SKILL_FOLDERS.map((name) => child(home, name)),
  ];
  const folders = unique(paths).map((path) => ({
    path,
    maxDepth: 1,
    isNative: path === child(root, OWN_SKILL_FOLDER),
  }));
  return loadOffers(COPILOT, context, skillOffers(context, folders));
}
