import { cached, oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { globMatcher, uncheckedPatterns } from "../../files/glob.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type ClaudeConfig, loadConfig } from "./config.ts";
import { findMainAgent, type MainAgent, mainAgentAllowance } from "./main-agent.ts";
import { type ChosenModel, chooseModel } from "./models.ts";
import { loadPlugins, type Plugins } from "./plugins/enabled.ts";

/** What the settings leave switched on. The same object for all working directories with one config. */
export interface Setup {
  context: AgentContext;
  config: ClaudeConfig;
  plugins: Plugins;
  mainAgent?: MainAgent;
  model: ChosenModel;
  isInteractive: boolean;
  /** Whether the deny rules and the main agent leave a tool, or a subagent written as `Agent(name)`, in the request. */
  allows(tool: string): boolean;
  hasWorkflows: boolean;
  hasBundledSkills: boolean;
  hasMemory: boolean;
  hasGitGuide: boolean;
}

const ruleOf = (written = ""): string => written.replace(/^Task(?=\(|$)/, "Agent").replace(/\(\*?\)$/, "");
/** A rule with brackets limits how a tool is used, and leaves it in the request. */
const isToolPattern = (rule: string): boolean => rule.includes("*") && !rule.includes("(");

/** The deny rules that are too complex for us to tell which tools they take out. */
export function uncheckedDenials({ config }: Setup): Unchecked[] {
  const rules = config.get("permissions", "deny")?.items ?? [];
  return rules.flatMap(({ file, string }) => uncheckedPatterns(file, [ruleOf(string)].filter(isToolPattern)));
}

function allowance(config: ClaudeConfig): (tool: string) => boolean {
  const rules = (config.get("permissions", "deny")?.strings ?? []).map(ruleOf);
  const matchesGlob = globMatcher(rules.filter(isToolPattern));
  return (tool) => !rules.includes(tool) && !matchesGlob(tool);
}

function buildSetup(context: AgentContext, config: ClaudeConfig, plugins: Plugins, mainAgent?: MainAgent): Setup {
  const [isPermitted, isGiven] = [allowance(config), mainAgentAllowance(mainAgent)];
  const allows = (tool: string): boolean => isPermitted(tool) && isGiven(tool);
  const ownModel = mainAgent?.fields?.get("model");
  const isSet = (key: string, value: boolean, variable: string): boolean =>
    config.get(key)?.boolean === value || config.isOn(variable);
  return {
    context,
    config,
    plugins,
    mainAgent,
    model: chooseModel(context, config, ownModel?.string && ownModel.string !== "inherit" ? ownModel : undefined),
    isInteractive: context.mode === "interactive",
    allows,
    hasWorkflows: allows("Workflow") && !isSet("disableWorkflows", true, "CLAUDE_CODE_DISABLE_WORKFLOWS"),
    hasBundledSkills: !isSet("disableBundledSkills", true, "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS"),
    hasMemory: !isSet("autoMemoryEnabled", false, "CLAUDE_CODE_DISABLE_AUTO_MEMORY"),
    hasGitGuide: !isSet("includeGitInstructions", false, "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS"),
  };
}

/** The setup in which one of a session's subagents runs. It is the main agent of its own request. */
export const setupFor = ({ context, config, plugins }: Setup, subagent: MainAgent): Setup =>
  buildSetup(context, config, plugins, subagent);

/** By the main agent's file. Each `Plugins` belongs to one config. */
const setupsOf = oncePer((_: Plugins) => new Map<string | undefined, Setup>());

export function loadSetup(context: AgentContext, cwd: string): Setup {
  const config = loadConfig(context, cwd);
  const plugins = loadPlugins(context, config, cwd);
  const mainAgent = findMainAgent({ context, config, plugins }, cwd);
  return cached(setupsOf(plugins), mainAgent?.file.path, () => buildSetup(context, config, plugins, mainAgent));
}

/** Computes once for each setup and list of paths, which most start folders of a monorepo have in common. */
export function oncePerPaths<Value>(
  compute: (setup: Setup, paths: readonly string[]) => Value,
): (setup: Setup, paths: readonly string[]) => Value {
  const cacheOf = oncePer((_: Setup) => new Map<string, Value>());
  return (setup, paths) => cached(cacheOf(setup), paths.join("\0"), () => compute(setup, paths));
}
