import { unique } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import { isWithin } from "../../files/paths.ts";
import type { PassedOver, Prompt, Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { MCP, NEWEST, OPENCLAW } from "./data.ts";
import { detect, findYamlConfigs } from "./detect.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers, SERVER_SCHEMA, serverEntryProblems } from "./mcp.ts";
import { type Model, modelOf } from "./models.ts";
import { postCompactionProblems } from "./post-compaction.ts";
import { priceProblems } from "./prices.ts";
import { fallbackProfile, findProfiles, type Profile } from "./profiles.ts";
import { estimatorOf, loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";
import { toolsOf } from "./tools.ts";
import { yamlProblem } from "./yaml-config.ts";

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

/** One cause hides them all, so the first speaks for the rest. A workspace that agents share may hold another's skills. */
function unlisted({ sources }: Skills, { workspace, config }: Profile, isShared: boolean): Skills {
  const paths = sources.flatMap(({ path }) => (path && isWithin(path, workspace) ? path : []));
  const because = `skills are listed only for an agent with the read tool, which this one lacks (${count(paths.length, "skill")} in its workspace)`;
  const remedy = { text: 'Allow the read tool: add "read" to tools.alsoAllow, and keep it out of tools.deny.' };
  const passedOver = paths.map((path, index): PassedOver => {
    if (index > 0 || isShared) return { path, reason: "disabled", because };
    const maxSeverity = config.version === NEWEST ? undefined : "info";
    return { path, reason: "wrong-place", because, remedy, isMeantForThisAgent: true, maxSeverity };
  });
  return { ...NO_SKILLS, passedOver };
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
  const isShared = findProfiles(context).some((other) => other !== profile && other.workspace === profile.workspace);
  const found = skillsOf(context, profile, model);
  const skills = listsSkills ? found : unlisted(found, profile, isShared);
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
    ...findYamlConfigs(context).map((file) => yamlProblem(file, false)),
    ...profiles.flatMap((profile) => [
      ...priceProblems(profile, modelOf(context, profile)),
      ...postCompactionProblems(context, profile),
    ]),
    ...prompts.flatMap(({ sources }) => unfollowedImports(context.tree, OPENCLAW, sources)),
  ];
  return { prompts, problems };
}

export const openclaw: Agent = {
  ...OPENCLAW,
  marks: "openclaw.json, SOUL.md",
  program: { command: "openclaw", npmPackage: "openclaw" },
  detect,
  serverSchema: SERVER_SCHEMA,
  toolDescriptionCap: MCP.descriptionLength,
  workspaces: (context) => findProfiles(context).flatMap(({ workspace, isInView }) => (isInView ? [workspace] : [])),
  model,
};
