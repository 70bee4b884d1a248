import type { ConfigNode } from "../../parse/node.ts";

type Entry = [string, ConfigNode];

export const tableOf = (at: ConfigNode, entries: readonly Entry[]): ConfigNode => at.with(new Map(entries));

export function mapValues(table: ConfigNode, change: (value: ConfigNode) => ConfigNode): ConfigNode {
  if (table.type !== "object") return table;
  return tableOf(
    table,
    table.entries.map(([key, value]) => [key, change(value)]),
  );
}

/** Adds the entries whose key is not there yet: the older spelling wins. */
function withDefaults(table: ConfigNode, entries: readonly (readonly [string, ConfigNode | undefined])[]): ConfigNode {
  const added = entries.filter((entry): entry is Entry => entry[1] !== undefined && !table.get(entry[0]));
  return table.type === "object" ? tableOf(table, [...table.entries, ...added]) : table;
}

function update(table: ConfigNode, key: string, change: (value: ConfigNode) => ConfigNode): ConfigNode {
  const value = table.get(key);
  return value ? tableOf(table, [...table.entries, [key, change(value)]]) : table;
}

/** `provider/model#variant`, or the same as an object. */
function splitModel(node: ConfigNode | undefined): [model?: ConfigNode, variant?: ConfigNode] {
  const [provider, id] = [node?.get("providerID")?.string, node?.get("model")?.string];
  if (node && provider && id) return [node.with(`${provider}/${id}`), node.get("variant")];
  const [model, variant] = node?.string?.split("#") ?? [];
  return node && model && variant ? [node.with(model), node.with(variant)] : [node];
}

function newerAgent(agent: ConfigNode): ConfigNode {
  const [model, variant] = splitModel(agent.get("model"));
  return withDefaults(tableOf(agent, []), [
    ...["description", "mode", "hidden", "steps"].map((key) => [key, agent.get(key)] as const),
    ["model", model],
    ["variant", variant],
    ["prompt", agent.get("system")],
    ["disable", agent.get("disabled")],
    ["options", agent.get("request", "body")],
  ]);
}

function newerServer(server: ConfigNode): ConfigNode {
  const disabled = server.get("disabled");
  const enabled = disabled?.type === "boolean" ? disabled.with(!disabled.boolean) : undefined;
  return withDefaults(server, [["enabled", enabled]]);
}

function flattenServers(mcp: ConfigNode): ConfigNode {
  const isServer = (key: string): boolean =>
    ["type", "enabled"].some((field) => mcp.get(key, field)?.entries.length === 0);
  const groups = ["servers", "timeout"].filter((key) => !isServer(key));
  const nested = groups.includes("servers") ? (mcp.get("servers")?.entries ?? []) : [];
  return mapValues(withDefaults(mcp.without(...groups), nested), newerServer);
}

function splitSkills(skills: ConfigNode): ConfigNode {
  if (skills.type !== "array") return skills;
  return tableOf(skills, [
    ["paths", skills.with(skills.items.filter(({ string = "" }) => !isUrl(string)))],
    ["urls", skills.with(skills.items.filter(({ string = "" }) => isUrl(string)))],
  ]);
}

export const isUrl = (text: string): boolean => /^https?:\/\//.test(text);

/** Rewrites the newer spellings to the older ones. Each value keeps its place and key in the file. */
export function translate(config: ConfigNode): ConfigNode {
  const agents = config.get("agents");
  const newer = agents?.type === "object" ? mapValues(agents, newerAgent) : undefined;
  const changes: Record<string, (value: ConfigNode) => ConfigNode> = {
    agent: (older) => withDefaults(older, newer?.entries ?? []),
    model: (model) => splitModel(model)[0] ?? model,
    mcp: flattenServers,
    skills: splitSkills,
    compaction: (table) =>
      table.get("buffer")?.number ? withDefaults(table, [["reserved", table.get("buffer")]]) : table,
  };
  const start = withDefaults(config, [["agent", newer]]);
  return Object.entries(changes).reduce((table, [key, change]) => update(table, key, change), start);
}

/** A bare action stands for a rule on every tool. */
function spellOutPermission(owner: ConfigNode): ConfigNode {
  return update(owner, "permission", (rule) => (rule.type === "string" ? tableOf(rule, [["*", rule]]) : rule));
}

/** The owner's `permission`, laid over what its `tools` switches mean. */
export function permissionOf(owner: ConfigNode): ConfigNode {
  const switches = (owner.get("tools")?.entries ?? []).map(
    ([tool, isOn]): Entry => [
      /^(?:write|patch)$/.test(tool) ? "edit" : tool,
      isOn.with(isOn.boolean ? "allow" : "deny"),
    ],
  );
  return tableOf(owner, switches).merge(spellOutPermission(owner).get("permission") ?? tableOf(owner, []));
}

/** An agent's `tools` become permissions before layers merge; the top level's only after. */
export function settleAgent(agent: ConfigNode): ConfigNode {
  return tableOf(agent, [...agent.without("tools").entries, ["permission", permissionOf(agent)]]);
}

export function settle(config: ConfigNode): ConfigNode {
  const settleAll = (agents: ConfigNode): ConfigNode => mapValues(agents, settleAgent);
  return update(update(spellOutPermission(config), "agent", settleAll), "mode", settleAll);
}
