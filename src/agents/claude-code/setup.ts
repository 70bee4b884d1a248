import { cached, oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import { globMatcher, uncheckedPatterns } from "../../files/glob.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type ClaudeConfig, loadConfig } from "./config.ts";
import { type ChosenModel, chooseModel } from "./models.ts";

/** What the settings leave switched on. The same object for all working directories with one config. */
export interface Setup {
  context: AgentContext;
  config: ClaudeConfig;
  model: ChosenModel;
  isInteractive: boolean;
  /** Whether no deny rule takes a tool, or a subagent written as `Agent(name)`, out of the request. */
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

function buildSetup(context: AgentContext, config: ClaudeConfig): Setup {
  const allows = allowance(config);
  const isSet = (key: string, value: boolean, variable: string): boolean =>
    config.get(key)?.boolean === value || config.isOn(variable);
  return {
    context,
    config,
    model: chooseModel(context, config),
    isInteractive: context.mode === "interactive",
    allows,
    hasWorkflows: allows("Workflow") && !isSet("disableWorkflows", true, "CLAUDE_CODE_DISABLE_WORKFLOWS"),
    hasBundledSkills: !isSet("disableBundledSkills", true, "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS"),
    hasMemory: !isSet("autoMemoryEnabled", false, "CLAUDE_CODE_DISABLE_AUTO_MEMORY"),
    hasGitGuide: !isSet("includeGitInstructions", false, "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS"),
  };
}

const setupsOf = oncePer((_: AgentContext) => new Map<ClaudeConfig, Setup>());

export function loadSetup(context: AgentContext, cwd: string): Setup {
  const config = loadConfig(context, cwd);
  return cached(setupsOf(context), config, () => buildSetup(context, config));
}

/** Computes once for each setup and list of paths, which most start folders of a monorepo have in common. */
export function oncePerPaths<Value>(
  compute: (setup: Setup, paths: readonly string[]) => Value,
): (setup: Setup, paths: readonly string[]) => Value {
  const cacheOf = oncePer((_: Setup) => new Map<string, Value>());
  return (setup, paths) => cached(cacheOf(setup), paths.join("\0"), () => compute(setup, paths));
}
