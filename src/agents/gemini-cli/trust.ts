import { maxBy } from "../../base/collections.ts";
import { dirname, isWithin, resolve } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { homeJson } from "./home.ts";

export const UNTRUSTED = "the folder is not trusted";

/** `own` is the settings without the project's, which cannot vouch for itself. */
export function isTrusted(context: AgentContext, own: ConfigNode | undefined, cwd: string): boolean {
  const { tree, env } = context;
  if (!tree.seesOutside || env.GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  if (own?.get("security", "folderTrust", "enabled")?.boolean === false) return true;
  const rules = (homeJson(context, "trustedFolders.json")?.entries ?? []).filter(([path, level]) => {
    const folder = level.string === "TRUST_PARENT" ? dirname(resolve(path)) : resolve(path);
    return isWithin(cwd, tree.realPath(folder) ?? folder);
  });
  const level = maxBy(rules, ([path]) => path.length)?.[1].string;
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}
