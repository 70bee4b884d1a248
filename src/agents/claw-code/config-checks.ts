import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { type ExpectedType, typeProblems } from "../shared/config-types.ts";
import { misnamedIn } from "../shared/misnamed-keys.ts";
import { consequence } from "../shared/problems.ts";
import { CLAW_CODE } from "./data.ts";

const KEYS_BY_TYPE: [ExpectedType, string[]][] = [
  [
    "string",
    ["$schema", "model", "subagentModel", "permissionMode", "permissions.defaultMode", "sandbox.filesystemMode"],
  ],
  ["string", ["provider.kind", "provider.apiKey", "provider.baseUrl", "provider.model"]],
  ["object", ["hooks", "permissions", "mcpServers", "oauth", "enabledPlugins", "plugins", "plugins.enabled"]],
  ["object", ["sandbox", "env", "aliases", "providerFallbacks", "provider"]],
  ["strings", ["trustedRoots", "permissions.allow", "permissions.deny", "permissions.ask", "permissions.deniedTools"]],
  ["strings", ["plugins.externalDirectories", "sandbox.allowedMounts", "oauth.scopes"]],
  ["boolean", ["sandbox.enabled", "sandbox.namespaceRestrictions", "sandbox.networkIsolation"]],
  ["string", ["plugins.installRoot", "plugins.registryPath", "plugins.bundledRoot"]],
  ["string", ["oauth.clientId", "oauth.authorizeUrl", "oauth.tokenUrl", "oauth.manualRedirectUrl"]],
  ["number", ["plugins.maxOutputTokens", "oauth.callbackPort"]],
];

const TYPED_KEYS = KEYS_BY_TYPE.flatMap(([, keys]) => keys);
const HOOK_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure"];
const FOREIGN_KEYS = { mcp: "mcpServers", servers: "mcpServers", allowedTools: "permissions.allow" };

/** An unknown key only warns in claw-code, so the setting is lost and the agent starts. */
function misnamedKeys(layer: ConfigNode): Problem[] {
  const below = (table: string): string[] =>
    TYPED_KEYS.flatMap((key) => (key.startsWith(`${table}.`) ? key.slice(table.length + 1) : []));
  const top = ["rulesImport", ...TYPED_KEYS.filter((key) => !key.includes("."))];
  return [
    ...misnamedIn(CLAW_CODE, layer, { known: top, foreign: FOREIGN_KEYS }),
    ...misnamedIn(CLAW_CODE, layer.get("hooks"), { known: HOOK_EVENTS }),
    ...top.flatMap((table) => misnamedIn(CLAW_CODE, layer.get(table), { known: below(table) })),
  ];
}

export function checkLayer(layer: ConfigNode): Problem[] {
  const expected = Object.fromEntries(KEYS_BY_TYPE.flatMap(([type, keys]) => keys.map((key) => [key, type])));
  return [...typeProblems(CLAW_CODE, layer, expected, "stops"), ...misnamedKeys(layer)];
}

export function checkRulesImport(node: ConfigNode | undefined): Problem[] {
  if (!node || /^(?:auto|none)$/i.test(node.string ?? "") || node.strings?.length === node.items.length) return [];
  return [
    {
      kind: "invalid-config",
      agent: CLAW_CODE,
      at: node.place,
      subject: "rulesImport",
      message: (agents) => [`The value of rulesImport ${consequence("stops", agents)}`],
      remedy: { text: 'Make it "auto", "none", or a list such as ["cursor"].' },
    },
  ];
}
