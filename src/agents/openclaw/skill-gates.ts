import { list } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { hasProgram } from "../shared/programs.ts";
import { isEarly, RECORDED_MACHINE } from "./skill-data.ts";
import { namesIn, type SkillInput } from "./skill-settings.ts";

/** What a skill's frontmatter says about when to list it. */
export interface Gate {
  isManual?: boolean;
  /** Its key under `skills.entries`, where that is not its name. */
  key?: string;
  os?: readonly string[];
  bins?: readonly string[];
  anyBins?: readonly string[];
  env?: readonly string[];
  /** The variable that its `apiKey` setting stands for. */
  primaryEnv?: string;
  config?: readonly string[];
}

/** What gates ask about. */
interface Machine {
  isPlatform(name: string): boolean;
  hasProgram(name: string): boolean;
  hasVariable(name: string): boolean;
}

const RECORDED: Machine = {
  isPlatform: (name) => name === RECORDED_MACHINE.platform,
  hasProgram: (name) => RECORDED_MACHINE.programs.includes(name),
  hasVariable: () => false,
};
const WELL_EQUIPPED: Machine = { isPlatform: () => true, hasProgram: () => true, hasVariable: () => true };
const ASSIGNED_NAME = /(?<=^(?:export )?)\w+(?= ?= ?["']?[^\s"'])/gm;
const ON_BY_DEFAULT = ["browser.enabled", "browser.evaluateEnabled"];

function machineOf(context: AgentContext, { stateDir }: SkillInput, isBuiltin: boolean): Machine {
  const { tree, env } = context;
  if (!tree.seesOutside) return isBuiltin ? RECORDED : WELL_EQUIPPED;
  const saved = (): string[] => tree.read(child(stateDir, ".env"))?.text.match(ASSIGNED_NAME) ?? [];
  return {
    isPlatform: (name) => name === process.platform,
    hasProgram: (name) => hasProgram(context, name) === true,
    hasVariable: (name) => Boolean(String(env[name] ?? "").trim()) || saved().includes(name),
  };
}

const isSet = (node: ConfigNode | undefined): boolean => Boolean(node?.string?.trim() ?? node?.content);

export function asksAboutMachine({ os, bins, anyBins, env }: Gate): boolean {
  return [os, bins, anyBins, env].some((names) => names?.length);
}

/** Why a skill is not offered to the model, if it is not. */
export function whyGated(
  context: AgentContext,
  input: SkillInput,
  { name, gate, isBuiltin }: { name: string; gate: Gate; isBuiltin: boolean },
): string | undefined {
  const { config, entry, version } = input;
  const { key = name, os = [], bins = [], anyBins = [], env = [], config: keys = [] } = gate;
  const settings = config?.get("skills", "entries", key);
  const allowed = entry?.get("skills") ?? (isEarly(version) ? undefined : config?.get("agents", "defaults", "skills"));
  if (settings?.get("enabled")?.boolean === false) return `skills.entries.${key}.enabled turns it off`;
  if (allowed?.strings && !namesIn(allowed).includes(name)) return `${keyName(allowed.key)} does not name it`;
  if (gate.isManual) return "its frontmatter sets disable-model-invocation";

  const machine = machineOf(context, input, isBuiltin);
  if (os.length && !os.some(machine.isPlatform)) return `it is only for ${list(os)}`;
  const program = bins.find((bin) => !machine.hasProgram(bin));
  if (program) return `it requires ${program}, which is not on the PATH`;
  if (anyBins.length && !anyBins.some(machine.hasProgram)) {
    return `it requires ${list(anyBins, Infinity, "or")} on the PATH`;
  }
  const isConfigured = (variable: string): boolean =>
    [settings?.get("env"), config?.get("env"), config?.get("env", "vars")].some((node) => isSet(node?.get(variable))) ||
    (variable === gate.primaryEnv && isSet(settings?.get("apiKey")));
  const variable = env.find((wanted) => !isConfigured(wanted) && !machine.hasVariable(wanted));
  if (variable) return `it requires the variable ${variable}, which is not set`;

  if (!config && machine === WELL_EQUIPPED) return undefined;
  const unset = keys.find((dotted) => {
    const node = config?.get(...dotted.split(".").filter(Boolean));
    return node ? !isSet(node) : !ON_BY_DEFAULT.includes(dotted);
  });
  return unset && `it requires the setting ${unset}, which is off or not set`;
}
