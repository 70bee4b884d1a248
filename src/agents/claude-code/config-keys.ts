import { oncePer } from "../../base/collections.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { misnamedIn } from "../shared/misnamed-keys.ts";
import { settingTypes } from "./config-schema.ts";
import { CLAUDE_CODE } from "./data.ts";

/** A wrong value of these costs only itself, so the schema leaves them out. */
const LENIENT_KEYS = [
  "autoCompactWindow",
  "effortLevel",
  "extraKnownMarketplaces",
  "hooks",
  "modelSettings",
  "promptCacheTtl",
];
const FOREIGN_KEYS = {
  additionalDirectories: "permissions.additionalDirectories",
  allow: "permissions.allow",
  allowedTools: "permissions.allow",
  autoCompact: "autoCompactEnabled",
  defaultMode: "permissions.defaultMode",
  deny: "permissions.deny",
  disallowedTools: "permissions.deny",
  effort: "effortLevel",
  environment: "env",
  model_reasoning_effort: "effortLevel",
  permission: "permissions",
  permissionMode: "permissions.defaultMode",
  reasoningEffort: "effortLevel",
};
const VARIABLE = /^(?:ANTHROPIC|BASH|CLAUDE|DISABLE|ENABLE|MAX|MCP)_[A-Z\d_]+$/;

/** The settings that are right but for their name or place. */
export function misnamedKeys(settings: ConfigNode): Problem[] {
  const known = [...Object.keys(settingTypes()).filter((key) => !key.includes(".")), ...LENIENT_KEYS];
  const variables = settings.entries.filter(([key]) => VARIABLE.test(key)).map(([key]) => [key, `env.${key}`]);
  return [
    ...misnamedIn(CLAUDE_CODE, settings, { known, foreign: { ...FOREIGN_KEYS, ...Object.fromEntries(variables) } }),
    ...misnamedIn(CLAUDE_CODE, settings.get("permissions"), {
      known: ["allow", "ask", "deny", "defaultMode", "additionalDirectories"],
      foreign: { allowedTools: "allow", disallowedTools: "deny" },
    }),
  ];
}

export const misnamedServerKeys = oncePer((entry: ConfigNode): Problem[] =>
  misnamedIn(CLAUDE_CODE, entry, {
    known: ["args", "env", "headers", "alwaysLoad"],
    foreign: { arguments: "args", environment: "env", http_headers: "headers" },
  }),
);
