import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { variableOf } from "./config.ts";

/** Whether the Gateway runs anything on a schedule. */
export function runsCron(context: AgentContext, root: ConfigNode | undefined): boolean {
  return root?.get("cron", "enabled")?.boolean !== false && variableOf(context, root, "OPENCLAW_SKIP_CRON") !== "1";
}

function namesSomeone(allowed: ConfigNode | undefined): boolean {
  return (allowed?.items ?? []).some(({ string, number }) => number !== undefined || /[^\s*]$/.test(string ?? ""));
}

/** Whether the config names a person to whom a heartbeat can report. A wildcard names nobody. */
export function hasOwner(root: ConfigNode): boolean {
  const enabled = (parent: ConfigNode | undefined): ConfigNode[] =>
    (parent?.entries ?? []).flatMap(([, node]) => (node.get("enabled")?.boolean === false ? [] : node));
  const accounts = enabled(root.get("channels")).flatMap((channel) => [channel, ...enabled(channel.get("accounts"))]);
  const lists = accounts.flatMap((account) => [account.get("allowFrom"), account.get("dm", "allowFrom")]);
  return [root.get("commands", "ownerAllowFrom"), ...lists].some(namesSomeone);
}
