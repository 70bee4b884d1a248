import { unique } from "../../base/collections.ts";
import type { Prompt, Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { MCP, OPENCLAW } from "./data.ts";
import { detect } from "./detect.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA, serverEntryProblems } from "./mcp.ts";
import { type Model, modelOf } from "./models.ts";
import { fallbackProfile, findProfiles, type Profile } from "./profiles.ts";
import { estimatorOf, loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";
import { toolsOf } from "./tools.ts";

type Skills = ReturnType<typeof listSkills>;

const NO_SKILLS: Skills = { sources: [], passedOver: [], budgets: [], assumed: [] };

function skillsOf(context: AgentContext, profile: Profile, model: Model): Skills {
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

function withBreakpoint(sources: readonly Source[]): Source[] {
  return sources.map((source, index) => (index === sources.length - 1 ? { ...source, breakpoint: true } : source));
}

function assumptionsOf({ tree }: AgentContext, { config }: Profile): string[] {
  const { root, version, isVersionStated, release, problems } = config;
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
    ...config.notCounted,
    ...(isInView ? [] : [`the workspace ${tree.show(workspace)}`]),
    ...(hook?.get("paths")?.items.length && hook.get("enabled")?.boolean !== false
      ? ["files from the bootstrap-extra-files hook"]
      : []),
  ];
}

function promptOf(context: AgentContext, profile: Profile, cwd: string): Prompt {
  const { version, release } = profile.config;
  const model = modelOf(context, profile);
  const tools = toolsOf(context, profile, model);
  const base = basePrompt(context, profile, model, tools);
  const listsSkills = tools.names.includes("read") || !release.skillsNeedRead;
  const skills = listsSkills ? skillsOf(context, profile, model) : NO_SKILLS;
  const instructions = loadInstructions(context, profile);
  return {
    agent: OPENCLAW,
    version,
    cwd,
    mode: context.mode,
    sources: [
      ...loadServers(context, profile, tools),
      ...base.before,
      ...withBreakpoint([...base.rules, ...skills.sources, ...instructions.sources]),
      ...base.after,
      ...instructions.late,
      ...loadReads(context, release, model.window.value),
    ],
    passedOver: [...instructions.passedOver, ...skills.passedOver],
    budgets: [...instructions.budgets, ...skills.budgets],
    settings: settingsOf(context, profile, model),
    estimate: estimatorOf(release),
    assumed: unique([...assumptionsOf(context, profile), ...base.assumed, ...instructions.assumed, ...skills.assumed]),
    notCounted: notCountedOf(context, profile),
  };
}

function model(context: AgentContext, cwd: string): Outcome {
  const found = findProfiles(context);
  const profiles = found.length ? found : [fallbackProfile(context)];
  const nameOf = ({ id, roster, workspace }: Profile): string =>
    roster.length > 1 ? id : context.tree.show(workspace);
  const prompts = profiles.map((profile) => ({
    ...promptOf(context, profile, cwd),
    profile: profiles.length > 1 ? nameOf(profile) : undefined,
  }));
  const configs = unique(profiles.map(({ config }) => config));
  const problems = [
    ...configs.flatMap((config) => [...config.problems, ...serverEntryProblems(config)]),
    ...prompts.flatMap(({ sources }) => unfollowedImports(context.tree, OPENCLAW, sources)),
  ];
  return { prompts, problems };
}

export const openclaw: Agent = {
  ...OPENCLAW,
  marks: "openclaw.json, SOUL.md",
  detect,
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: MCP.descriptionLength,
  workspaces: (context) => findProfiles(context).flatMap(({ workspace, isInView }) => (isInView ? [workspace] : [])),
  model,
};
