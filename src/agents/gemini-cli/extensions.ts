import { child, resolve } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import { oneOrMany } from "./config.ts";
import { CONTEXT_FILE } from "./data.ts";
import { geminiHome, homeJson } from "./home.ts";

export interface Extension {
  folder: string;
  manifest: ConfigNode;
  contextFiles: string[];
}

/** A rule is a folder. A leading `!` turns the extension off there, and a closing `*` covers what is below. */
function isEnabled(rules: readonly string[], cwd: string): boolean {
  const here = child(cwd, "");
  const last = rules.findLast((rule) => {
    const folder = child(rule.replace(/^!|\*$/g, ""), "");
    return rule.endsWith("*") ? here.startsWith(folder) : here === folder;
  });
  return !last?.startsWith("!");
}

export function activeExtensions(context: AgentContext, cwd: string): Extension[] {
  const root = child(geminiHome(context), "extensions");
  const enablement = homeJson(context, "extensions/extension-enablement.json");
  return context.tree.list(root).flatMap((entry) => {
    const manifest = homeJson(context, `extensions/${entry.name}/gemini-extension.json`);
    const name = manifest?.get("name")?.string;
    if (!name || !manifest?.get("version")) return [];
    if (!isEnabled(enablement?.get(name, "overrides")?.strings ?? [], cwd)) return [];
    const folder = child(root, entry.name);
    const names = oneOrMany(manifest.get("contextFileName")) ?? [CONTEXT_FILE];
    return { folder, manifest, contextFiles: names.map((file) => resolve(folder, file)) };
  });
}
