import { count } from "../../base/words.ts";
import { isWithin } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { basePrompt } from "./base-prompt.ts";
import { NEWEST } from "./data.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import type { Model } from "./models.ts";
import { pluginsOf } from "./plugins.ts";
import { findProfiles, type Profile } from "./profiles.ts";
import { listSkills } from "./skill-listing.ts";
import { toolLayers, toolsOf } from "./tools.ts";

function skillsOf(context: AgentContext, profile: Profile, model: Model): Loaded {
  const { config, entry, id, roster, workspace, resolvePath } = profile;
  const { version, root, stateDir } = config;
  const [window, isSoleAgent] = [model.window.value, roster.length < 2];
  return listSkills(context, {
    version,
    config: root,
    entry,
    agentId: id,
    workspace,
    stateDir,
    window,
    isSoleAgent,
    plugins: pluginsOf(context, profile).active,
    resolvePath,
  });
}

/** One cause hides them all, so the first speaks for the rest. A workspace that agents share may hold another's skills. */
function unlisted({ sources = [], unchecked }: Loaded, { workspace, config }: Profile, isShared: boolean): Loaded {
  const paths = sources.flatMap(({ path }) => (path && isWithin(path, workspace) ? path : []));
  const because = `skills are listed only for an agent with the read tool, which this one lacks (${count(paths.length, "skill")} in its workspace)`;
  const remedy = { text: 'Allow the read tool: add "read" to tools.alsoAllow, and keep it out of tools.deny.' };
  const passedOver = paths.map((path, index): PassedOver => {
    if (index > 0 || isShared) return { path, reason: "disabled", because, isNormal: true };
    const maxSeverity = config.version === NEWEST ? undefined : "info";
    return { path, reason: "wrong-place", because, remedy, isMeantForThisAgent: true, maxSeverity };
  });
  return { passedOver, unchecked };
}

/** Parts that are cached as one. */
function cacheBlock(parts: readonly Loaded[]): Loaded {
  const { sources, ...rest } = merged(parts);
  return {
    ...rest,
    sources: sources.map((source, index) => (index === sources.length - 1 ? { ...source, breakpoint: true } : source)),
  };
}

export interface Request {
  full: Required<Loaded>;
  /** What is sent under `lightContext`, which leaves out the workspace files. */
  light: readonly Source[];
}

/** The first request of a session. `policy` narrows its tools further. */
export function requestOf(context: AgentContext, profile: Profile, model: Model, policy?: ConfigNode): Request {
  const tools = toolsOf(context, profile, model, [...toolLayers(profile), ...(policy ? [policy] : [])]);
  const [before, rules, after] = basePrompt(context, profile, model, tools);
  const listsSkills = tools.names.includes("read") || !profile.config.release.skillsNeedRead;
  const isShared = findProfiles(context).some((other) => other !== profile && other.workspace === profile.workspace);
  const found = skillsOf(context, profile, model);
  const skills = listsSkills ? found : unlisted(found, profile, isShared);
  const servers = loadServers(context, profile, tools);
  const instructions = loadInstructions(context, profile);
  return {
    full: merged([servers, before, cacheBlock([rules, skills, instructions]), after, { sources: instructions.late }]),
    light: merged([servers, before, cacheBlock([rules, skills]), after]).sources,
  };
}
