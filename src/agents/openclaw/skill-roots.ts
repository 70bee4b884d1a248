import { basename, child, isWithin } from "../../files/paths.ts";
import type { AgentContext } from "../shared/agent.ts";
import { packRoot, pluginRoots } from "./plugin-skills.ts";
import { whyOff } from "./plugins.ts";
import {
  BUNDLED_SKILLS,
  type BuiltinRow,
  CUSTODIAN_SKILLS,
  EARLY_BUNDLED_SKILLS,
  PLUGIN_SKILLS,
} from "./skill-builtins.ts";
import { DEPTH, hasEarlyBuiltins, isEarly, RECORDED_MACHINE, USUAL_STATE } from "./skill-data.ts";
import type { SkillRoot } from "./skill-scan.ts";
import { namesIn, type SkillInput } from "./skill-settings.ts";

export interface BuiltinRoot {
  location: string;
  rows: readonly BuiltinRow[];
  /** Whether `skills.allowBundled` filters it. */
  isBundled: boolean;
}

const USUAL_WORKSPACE = "~/.openclaw/workspace";
const SOMEONES_HOME = /^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root)(?=\/|$)/;

const extraDirs = ({ config }: SkillInput): string[] => namesIn(config?.get("skills", "load", "extraDirs"));

/** A path as the listing gives it. A repository seen alone is put where its config says, else in the usual place. */
export function locationOf({ tree }: AgentContext, input: SkillInput, path: string): string {
  const { config, entry, workspace, stateDir } = input;
  const places: [here: string, there: string][] = [];
  if (!tree.seesOutside) {
    const workspaces = [entry?.get("workspace")?.string, config?.get("agents", "defaults", "workspace")?.string];
    for (const written of [...workspaces, ...extraDirs(input)]) {
      if (written && /^[~/]/.test(written)) {
        places.push([input.resolvePath(written), written.replace(SOMEONES_HOME, "~").replace(/\/$/, "")]);
      }
    }
    if (workspace === stateDir || !isWithin(workspace, stateDir)) places.push([workspace, USUAL_WORKSPACE]);
    places.push([stateDir, USUAL_STATE], [tree.root, USUAL_WORKSPACE]);
  }
  places.push([tree.home, "~"]);
  const [here, there] = places.find(([folder]) => isWithin(path, folder)) ?? ["", ""];
  return there + path.slice(here.length);
}

const stateOf = (context: AgentContext, input: SkillInput): string =>
  context.tree.seesOutside ? locationOf(context, input, input.stateDir) : USUAL_STATE;

function builtinRoots(context: AgentContext, input: SkillInput): BuiltinRoot[] {
  const installed = (folder: string, rows: readonly BuiltinRow[]): BuiltinRoot => ({
    location: child(RECORDED_MACHINE.installFolder, folder),
    rows,
    isBundled: true,
  });
  if (hasEarlyBuiltins(input.version)) return [installed("skills", EARLY_BUNDLED_SKILLS)];
  const systemAgent = input.config?.get("agents", "defaults", "systemAgent", "agentId")?.string;
  const isCustodian = systemAgent
    ? systemAgent.toLowerCase() === input.agentId.toLowerCase()
    : input.isSoleAgent || input.entry?.get("default")?.boolean === true;
  const rows = Object.entries(PLUGIN_SKILLS).flatMap(([id, row]) => (whyOff(input.config, id) ? [] : [row]));
  return [
    { location: child(stateOf(context, input), "plugin-skills"), rows, isBundled: false },
    installed("skills", BUNDLED_SKILLS),
    installed("custodian-skills", isCustodian ? CUSTODIAN_SKILLS : []),
  ];
}

/** Weakest first. A folder that is named twice is read once, at its strongest. */
export function skillRoots(context: AgentContext, input: SkillInput): (SkillRoot | BuiltinRoot)[] {
  const { tree, env } = context;
  const { config, entry, stateDir, workspace } = input;
  const early = isEarly(input.version);
  const allowed = namesIn(config?.get("skills", "load", "allowSymlinkTargets")).map((path) => input.resolvePath(path));
  const root = (path: string, linkTargets: SkillRoot["linkTargets"], maxDepth = DEPTH.usual): SkillRoot =>
    early ? { path, linkTargets: [], maxDepth: DEPTH.early } : { path, linkTargets, maxDepth };
  const agentDir = entry?.get("agentDir")?.string;
  const agentFolder = agentDir ? input.resolvePath(agentDir) : child(stateDir, `agents/${input.agentId}/agent`);
  const hasUsualState = !env.OPENCLAW_STATE_DIR || stateDir === child(tree.home, ".openclaw");
  const roots = [
    ...extraDirs(input)
      .map((written) => input.resolvePath(written))
      .map((path) => root(path, allowed, basename(path) === "skills" ? DEPTH.usual : DEPTH.extraFolder)),
    ...pluginRoots(context, input, stateOf(context, input)),
    ...builtinRoots(context, input),
    ...(early ? [] : [root(child(agentFolder, "workshop-skills"), [])]),
    root(child(stateDir, "skills"), "anywhere"),
    ...(context.installed?.kind === "skill-pack" ? [packRoot(context.installed)] : []),
    ...(early || hasUsualState ? [root(child(tree.home, ".agents/skills"), "anywhere")] : []),
    root(child(workspace, ".agents/skills"), allowed),
    root(child(workspace, "skills"), allowed),
  ];
  const paths = roots.map((each) => ("path" in each ? each.path : each.location));
  return roots.filter((_, index) => paths.lastIndexOf(paths[index] as string) === index);
}
