import { unique } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import { isWithin } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { MCP, NEWEST, OPENCLAW } from "./data.ts";
import { detect, findYamlConfigs, isAssumed } from "./detect.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA, serverEntryProblems } from "./mcp.ts";
import { type Model, modelOf } from "./models.ts";
import { postCompactionProblems, repeatedSectionsOf } from "./post-compaction.ts";
import { priceProblems } from "./prices.ts";
import { fallbackProfiles, findProfiles, type Profile } from "./profiles.ts";
import { estimatorOf, loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";
import { toolsOf } from "./tools.ts";
import { yamlProblem } from "./yaml-config.ts";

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
    resolvePath,
  });
}

/** One cause hides them all, so the first speaks for the rest. A workspace that agents share may hold another's skills. */
function unlisted({ sources = [], unchecked }: Loaded, { workspace, config }: Profile, isShared: boolean): Loaded {
  const paths = sources.flatMap(({ path }) => (path && isWithin(path, workspace) ? path : []));
  const because = `skills are listed only for an agent with the read tool, which this one lacks (${count(paths.length, "skill")} in its workspace)`;
  const remedy = { text: 'Allow the read tool: add "read" to tools.alsoAllow, and keep it out of tools.deny.' };
  const passedOver = paths.map((path, index): PassedOver => {
    if (index > 0 || isShared) return { path, reason: "disabled", because };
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

function assumptionsOf({ tree }: AgentContext, { config }: Profile): string[] {
  const { root, version, isVersionStated, release, problems = [] } = config;
  const isOutOfView = !tree.seesOutside && problems.length === 0;
  return [
    ...versionAssumptions(isVersionStated ? version : undefined, release.recorded),
    ...(root
      ? []
      : [isOutOfView ? "default limits and tools (--user reads your openclaw.json)" : "default limits and tools"]),
  ];
}

function notCountedOf({ tree }: AgentContext, { config, workspace, isInView }: Profile): string[] {
  const hook = config.root?.get("hooks", "internal", "entries", "bootstrap-extra-files");
  return [
    ...(config.notCounted ?? []),
    ...(isInView ? [] : [`the workspace ${tree.show(workspace)}`]),
    ...(hook?.get("paths")?.items.length && hook.get("enabled")?.boolean !== false
      ? ["files from the bootstrap-extra-files hook"]
      : []),
  ];
}

function outcomeOf(context: AgentContext, profile: Profile, cwd: string, name: string | undefined): Outcome {
  const { version, release } = profile.config;
  const model = modelOf(context, profile);
  const tools = toolsOf(context, profile, model);
  const [before, rules, after] = basePrompt(context, profile, model, tools);
  const listsSkills = tools.names.includes("read") || !release.skillsNeedRead;
  const isShared = findProfiles(context).some((other) => other !== profile && other.workspace === profile.workspace);
  const found = skillsOf(context, profile, model);
  const skills = listsSkills ? found : unlisted(found, profile, isShared);
  const instructions = loadInstructions(context, profile);
  const [settings, estimate] = [settingsOf(context, profile, model), estimatorOf(release)];
  return buildPrompt(
    {
      agent: OPENCLAW,
      version,
      cwd,
      mode: context.mode,
      profile: name,
      settings,
      estimate,
      repeatedSections: repeatedSectionsOf(profile),
    },
    [
      { assumed: assumptionsOf(context, profile), notCounted: notCountedOf(context, profile) },
      loadServers(context, profile, tools),
      before,
      cacheBlock([rules, skills, instructions]),
      after,
      { sources: [...(instructions.late ?? []), ...loadReads(context, release, model.window.value)] },
      { problems: [...priceProblems(profile, model), ...postCompactionProblems(context, profile)] },
    ],
  );
}

function model(context: AgentContext, cwd: string): Outcome {
  const found = findProfiles(context);
  const profiles = found.length ? found : fallbackProfiles(context);
  const nameOf = ({ id, roster, workspace }: Profile): string =>
    roster.length > 1 ? id : context.tree.show(workspace);
  const outcomes = profiles.map((profile) =>
    outcomeOf(context, profile, cwd, profiles.length > 1 ? nameOf(profile) : undefined),
  );
  const prompts = outcomes.flatMap((outcome) => outcome.prompts);
  const configs = unique(profiles.map(({ config }) => config));
  const { problems, unchecked } = merged([
    ...configs,
    { problems: configs.flatMap(serverEntryProblems) },
    { problems: findYamlConfigs(context).map((file) => yamlProblem(file, false)) },
    ...outcomes,
    { problems: prompts.flatMap(({ sources }) => unfollowedImports(context.tree, OPENCLAW, sources)) },
  ]);
  return { prompts, problems, unchecked };
}

export const openclaw: Agent = {
  ...OPENCLAW,
  ownFolders: [".openclaw"],
  marks: ["openclaw.json", "SOUL.md"],
  program: { command: "openclaw", npmPackage: "openclaw" },
  detect,
  isAssumed,
  archive: { file: "MEMORY.md", folder: "memory" },
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: MCP.descriptionLength,
  workspaces: (context) => findProfiles(context).flatMap(({ workspace, isInView }) => (isInView ? [workspace] : [])),
  model,
};
