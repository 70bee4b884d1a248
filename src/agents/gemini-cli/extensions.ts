import { child, isAbsolute, resolve } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { type GeminiConfig, oneOrMany } from "./config.ts";
import { CONTEXT_FILE, EXTENSION_MANIFEST } from "./data.ts";
import { extensionFaults } from "./extension-faults.ts";
import { parseStrictly, readManifest } from "./extension-manifest.ts";
import { geminiHome, homeJson } from "./home.ts";

export interface Extension {
  plugin: Plugin;
  folder: string;
  /** The folder as the request names it. For an author's extension it is a typical one. */
  installPath: string;
  manifest: ConfigNode;
  contextFiles: string[];
}

type Extensions = Loaded & { extensions?: Extension[] };

/** A rule is a folder. A leading `!` turns the extension off there, and a closing `*` covers what is below. */
function isEnabled(rules: readonly string[], cwd: string): boolean {
  const here = child(cwd, "");
  const last = rules.findLast((rule) => {
    const folder = child(rule.replace(/^!|\*$/g, ""), "");
    return rule.endsWith("*") ? here.startsWith(folder) : here === folder;
  });
  return !last?.startsWith("!");
}

function load(context: AgentContext, folder: string, installPath: string, cwd: string): Extensions {
  const file = context.tree.read(child(folder, EXTENSION_MANIFEST));
  if (!file) return {};
  const name = String(parseStrictly(file).node?.get("name")?.value);
  const rules = homeJson(context, "extensions/extension-enablement.json")?.get(name, "overrides")?.strings;
  if (!isEnabled(rules ?? [], cwd)) return {};
  const { node: manifest, ...faults } = readManifest(file);
  if (!manifest) return faults;
  const contextFiles = (oneOrMany(manifest.get("contextFileName")) ?? [CONTEXT_FILE])
    .filter((written) => !isAbsolute(written) && !written.includes(".."))
    .map((written) => resolve(folder, written));
  return { extensions: [{ plugin: { name, root: folder }, folder, installPath, manifest, contextFiles }] };
}

function loadFromHome(context: AgentContext, config: GeminiConfig, folder: string): Extensions {
  const file = context.tree.read(child(folder, ".gemini-extension-install.json"));
  const origin = file && parseStrictly(file).node;
  const [type, source] = [origin?.get("type")?.string, origin?.get("source")?.string];
  const hasAllowList = Boolean(config.get("security", "allowedExtensions")?.items.length);
  const isBlocked = hasAllowList
    ? !source
    : (type === "git" || type === "github-release") && config.get("security", "blockGitExtensions")?.boolean;
  if (isBlocked) return {};
  const real = type === "link" && source ? resolve(config.cwd, source) : folder;
  const assumed = hasAllowList ? ["that security.allowedExtensions allows the installed extensions"] : [];
  return { ...load(context, real, real, config.cwd), assumed };
}

export function loadExtensions(context: AgentContext, config: GeminiConfig): Extensions {
  const { tree, installed } = context;
  const home = child(geminiHome(context), "extensions");
  const each =
    installed?.kind === "plugin"
      ? [load(context, installed.root, child(home, installed.name), config.cwd)]
      : tree.list(home).map(({ name }) => loadFromHome(context, config, child(home, name)));
  const extensions = each.flatMap(({ extensions = [] }) => extensions);
  const faults = installed ? extensions.map((extension) => extensionFaults(tree, extension)) : [];
  return { ...merged([...each, ...faults]), extensions };
}
