import type { Unchecked } from "../../base/limits.ts";
import { isSimpleEnough, uncheckedPatterns } from "../../files/glob.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { permissionOf } from "./translate.ts";

export interface Permissions {
  /** Whether the tool with this key is in the request. */
  offers(key: string): boolean;
  /** Whether one skill or subagent may be used. */
  allows(key: "skill" | "task", name: string): boolean;
  unchecked: Unchecked[];
}

type Rule = readonly [key: string, pattern: string, action: string | undefined];

/** The built-in rules that change what the plan agent is sent. */
const PLAN_RULES: Rule[] = [["task", "general", "deny"]];

function wildcard(pattern: string): (text: string) => boolean {
  if (!isSimpleEnough(pattern)) return () => false;
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  const expression = new RegExp(`^${source}$`, "s");
  return (text) => expression.test(text);
}

function rulesOf(table: ConfigNode | undefined): Rule[] {
  return (table?.entries ?? []).flatMap(([key, rule]): Rule[] =>
    rule.type === "object"
      ? rule.entries.map(([pattern, { string }]) => [key, pattern, string])
      : [[key, "*", rule.string]],
  );
}

/** Patterns for commands and paths change nothing in a request, so only those for tools, skills and subagents count. */
function uncheckedRules(table: ConfigNode | undefined): Unchecked[] {
  return (table?.entries ?? []).flatMap(([key, rule]) => [
    ...uncheckedPatterns(rule.file, [key]),
    ...(["skill", "task"].some(wildcard(key)) ? rule.entries : []).flatMap(([name, { file }]) =>
      uncheckedPatterns(file, [name]),
    ),
  ]);
}

/** The last rule that matches decides. */
export function permissionsOf(config: ConfigNode, agent: string): Permissions {
  const tables = [permissionOf(config), config.get("agent", agent, "permission")];
  const rules = [...(agent === "plan" ? PLAN_RULES : []), ...tables.flatMap(rulesOf)].map(([key, pattern, action]) => ({
    hasKey: wildcard(key),
    hasName: wildcard(pattern),
    pattern,
    action,
  }));
  return {
    offers(key) {
      const last = rules.findLast(({ hasKey }) => hasKey(key));
      return !(last?.action === "deny" && last.pattern === "*");
    },
    allows: (key, name) => rules.findLast(({ hasKey, hasName }) => hasKey(key) && hasName(name))?.action !== "deny",
    unchecked: tables.flatMap(uncheckedRules),
  };
}
