import { unique } from "../../base/collections.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { buildPrompt, merged } from "../shared/loaded.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { MCP, OPENCLAW, TOOL_HABITS } from "./data.ts";
import { detect, findYamlConfigs, isAssumed } from "./detect.ts";
import { jobsOf } from "./jobs.ts";
import { serverEntryProblems } from "./mcp.ts";
import { modelOf } from "./models.ts";
import { installables, pluginsOf } from "./plugins.ts";
import { postCompactionProblems, repeatedSectionsOf } from "./post-compaction.ts";
import { priceProblems } from "./prices.ts";
import { fallbackProfiles, findProfiles, type Profile } from "./profiles.ts";
import { estimatorOf, loadReads } from "./reads.ts";
import { requestOf } from "./request.ts";
import { SERVER_SCHEMA } from "./server-schema.ts";
import { settingsOf } from "./settings.ts";
import { yamlProblem } from "./yaml-config.ts";

function assumptionsOf({ tree, model }: AgentContext, { config }: Profile): string[] {
  const { root, version, isVersionStated, release, problems = [] } = config;
  const isOutOfView = !tree.seesOutside && problems.length === 0;
  return [
    ...versionAssumptions(isVersionStated ? version : undefined, release.recorded),
    ...(root
      ? []
      : [isOutOfView ? "default limits and tools (--user reads your openclaw.json)" : "default limits and tools"]),
    ...(!root && model ? ["the default heartbeat and cache"] : []),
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
  const request = requestOf(context, profile, model);
  const { jobs, notCounted } = jobsOf(context, profile, model, request);
  const [settings, estimate] = [{ ...settingsOf(context, profile, model, request.light), jobs }, estimatorOf(release)];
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
      request.full,
      pluginsOf(context, profile),
      { sources: loadReads(context, release, model.window.value), notCounted },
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
  serverConfig: jsonServerConfig("openclaw.json", ["mcp", "servers"]),
  toolHabits: TOOL_HABITS,
  marks: ["openclaw.json", "SOUL.md"],
  program: { command: "openclaw", npmPackage: "openclaw" },
  detect,
  isAssumed,
  archive: { file: "MEMORY.md", folder: "memory" },
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: MCP.descriptionLength,
  workspaces: (context) => findProfiles(context).flatMap(({ workspace, isInView }) => (isInView ? [workspace] : [])),
  installables,
  installsSkillPacks: true,
  model,
};
