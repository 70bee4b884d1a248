import { oncePer, unique } from "../../base/collections.ts";
import { quote } from "../../base/words.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Setting } from "../../prompt/settings.ts";
import type { Loaded } from "../shared/loaded.ts";
import { modelSetting } from "../shared/settings.ts";
import type { Config } from "./config.ts";
import { fatal } from "./config-checks.ts";
import { ASSUMED_MODEL, BUILTIN_AGENTS } from "./data.ts";
import { type Permissions, permissionsOf } from "./permissions.ts";
import { hasPlaceholder, textOf } from "./placeholders.ts";

export interface Role {
  name: string;
  mode: string;
  hidden: boolean;
  node: ConfigNode | undefined;
}

export interface Model {
  setting: Setting<string>;
  provider: string;
  /** The name that the provider knows it by. */
  id: string;
  /** Where the config can describe it. */
  key: string[];
}

/** Which agent runs, on which model and with what rights. */
export interface ActiveAgent extends Loaded {
  config: Config;
  roles: Role[];
  agent: string;
  model: Model;
  permissions: Permissions;
}

function rolesOf({ root }: Config): Role[] {
  const names = unique([...Object.keys(BUILTIN_AGENTS), ...(root.get("agent")?.entries ?? []).map(([name]) => name)]);
  return names.flatMap((name) => {
    const [node, builtin] = [root.get("agent", name), BUILTIN_AGENTS[name]];
    const mode = node?.get("mode")?.string ?? builtin?.mode ?? "all";
    const hidden = node?.get("hidden")?.boolean ?? builtin?.hidden ?? false;
    return node?.get("disable")?.boolean ? [] : [{ name, mode, hidden, node }];
  });
}

function modelOf({ context, root }: Config, agent: string): Model {
  const written = root.get("agent", agent, "model") ?? root.get("model");
  const setting = modelSetting(context, written?.with(textOf(context, written) ?? ""), ASSUMED_MODEL);
  const [, named, name = ""] = /^(?:([^/]*)\/)?(.*)$/s.exec(setting.value) ?? [];
  const provider = named ?? (name.includes("claude") ? "anthropic" : name.includes("gemini") ? "google" : "openai");
  const key = ["provider", provider, "models", name];
  return { setting, provider, id: root.get(...key, "id")?.string ?? name, key };
}

const canLead = ({ mode, hidden }: Role): boolean => mode !== "subagent" && !hidden;

function checkDefault({ root }: Config, roles: Role[]): Problem[] {
  const written = root.get("default_agent");
  const role = roles.find(({ name }) => name === written?.string);
  if (!written?.string || hasPlaceholder(written.string) || (role && canLead(role))) return [];
  const fault = `default_agent names ${quote(written.string)}, ${role ? "a subagent or hidden agent" : "an agent that was not found"}`;
  const problem = fatal(written, fault, "Name a primary agent that is enabled and not hidden.");
  // A plugin or the user's own config can supply one that we do not see.
  return [role ? problem : { ...problem, maxSeverity: "info" }];
}

export const activeAgentOf = oncePer((config: Config): ActiveAgent => {
  const roles = rolesOf(config);
  const leaders = roles.filter(canLead).map(({ name }) => name);
  const chosen = textOf(config.context, config.root.get("default_agent"));
  const agent = leaders.find((name) => name === chosen) ?? leaders[0] ?? "build";
  const permissions = permissionsOf(config.root, agent);
  return {
    config,
    roles,
    agent,
    model: modelOf(config, agent),
    permissions,
    problems: checkDefault(config, roles),
    unchecked: permissions.unchecked,
  };
});
