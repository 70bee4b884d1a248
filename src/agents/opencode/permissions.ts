import { isSimpleEnough, noteWild } from "../../files/glob.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { permissionOf } from "./translate.ts";

export interface Permissions {
  /** Whether the tool with this key is in the request. */
  offers(key: string): boolean;
  /** Whether one skill or subagent may be used. */
  allows(key: "skill" | "task", name: string): boolean;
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
  for (const [key, rule] of table?.entries ?? []) noteWild(rule.file, [key]);
  return (table?.entries ?? []).flatMap(([key, rule]): Rule[] =>
    rule.type === "object"
      ? rule.entries.map(([pattern, { string }]) => [key, pattern, string])
      : [[key, "*", rule.string]],
  );
}

/** The last rule that matches decides. */
export function permissionsOf(config: ConfigNode, agent: string): Permissions {
  const rules = [
    ...(agent === "plan" ? PLAN_RULES : []),
    ...rulesOf(permissionOf(config)),
    ...rulesOf(config.get("agent", agent, "permission")),
  ].map(([key, pattern, action]) => ({ hasKey: wildcard(key), hasName: wildcard(pattern), pattern, action }));
  return {
    offers(key) {
      const last = rules.findLast(({ hasKey }) => hasKey(key));
      return !(last?.action === "deny" && last.pattern === "*");
    },
    allows: (key, name) => rules.findLast(({ hasKey, hasName }) => hasKey(key) && hasName(name))?.action !== "deny",
  };
}
