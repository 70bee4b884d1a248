import { unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, isWithin, resolve } from "../../files/paths.ts";
import { type Place, type TextFile, topOf } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { JSON5, parseJson, STRICT_JSON } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { Problem } from "../../prompt/problem.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import type { Loaded } from "../shared/loaded.ts";
import { OPENCLAW } from "./data.ts";

export const NATIVE_MANIFEST = "openclaw.plugin.json";
/** A bundle is another agent's plugin. The first of these that is there decides how it is read. */
const BUNDLES = ["codex", "cursor", "claude"] as const;
const PORTABLE_SCHEMA = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json";
const ENTRY_FILES = ["index.ts", "index.js", "index.mjs", "index.cjs"];
/** Any of these makes a folder with no manifest a Claude bundle. */
const BUNDLE_MARKS = ["skills", "commands", "agents", "hooks/hooks.json", ".mcp.json", ".lsp.json", "settings.json"];

type Format = "native" | "portable" | (typeof BUNDLES)[number];

export interface PluginFolder extends Loaded {
  plugin: Plugin;
  format: Format;
  at: Place;
  /** Why OpenClaw refuses the whole plugin. */
  refusal?: Problem;
  skillFolders: string[];
  servers: [name: string, entry: ConfigNode][];
  /** What only its author can mend. */
  flaws: Problem[];
}

const jsonAt = (tree: FileTree, path: string): ConfigNode | undefined => {
  const file = tree.read(path);
  return file && parseJson(file, STRICT_JSON).node;
};

function formatOf(tree: FileTree, root: string): [Format, manifest: string] | undefined {
  const has = (name: string): boolean => tree.exists(child(root, name));
  if (namesItsCode(tree, root)) return ["native", NATIVE_MANIFEST];
  const bundle = BUNDLES.find((name) => has(`.${name}-plugin/plugin.json`));
  if (bundle) return [bundle, `.${bundle}-plugin/plugin.json`];
  if (has(NATIVE_MANIFEST)) return ["native", NATIVE_MANIFEST];
  if (jsonAt(tree, child(root, "plugin.json"))?.get("$schema")?.string === PORTABLE_SCHEMA) {
    return ["portable", "plugin.json"];
  }
  return !ENTRY_FILES.some(has) && BUNDLE_MARKS.some(has) ? ["claude", ".claude-plugin/plugin.json"] : undefined;
}

function namesItsCode(tree: FileTree, root: string): boolean {
  return Boolean(jsonAt(tree, child(root, "package.json"))?.get("openclaw", "extensions")?.strings?.length);
}

function refusing(at: Place, fault: string, text: string): Problem {
  const message: Problem["message"] = (agents) => [`${fault} makes ${agents} refuse this plugin`];
  return { kind: "invalid-config", agent: OPENCLAW, at, subject: fault, message, remedy: { text } };
}

function nativeRefusal(tree: FileTree, root: string, manifest: ConfigNode | undefined): Problem | undefined {
  if (!manifest) {
    const text = `Add ${NATIVE_MANIFEST} beside this file, with an id and a configSchema.`;
    return refusing(topOf(child(root, "package.json")), `Having no ${NATIVE_MANIFEST}`, text);
  }
  if (!manifest.get("id")?.string?.trim()) {
    return refusing(manifest.nearest("id").place, "Having no id", 'Set "id" to the name of the plugin.');
  }
  if (manifest.get("configSchema")?.type !== "object") {
    const text = 'Set "configSchema" to a JSON Schema. { "type": "object" } serves a plugin with no settings.';
    return refusing(manifest.nearest("configSchema").place, "Having no configSchema", text);
  }
  if (namesItsCode(tree, root) || ENTRY_FILES.some((name) => tree.exists(child(root, name)))) return undefined;
  const text = "Name its code under openclaw.extensions in package.json, or add an index.js.";
  return refusing(manifest.place, "Having no entry point", text);
}

function refusalOf(tree: FileTree, root: string, format: Format, manifest?: ConfigNode): Problem | undefined {
  if (manifest && manifest.type !== "object") {
    return refusing(manifest.place, "A manifest that is not an object", "Put its keys between { and }.");
  }
  if (format === "native") return nativeRefusal(tree, root, manifest);
  if (format !== "portable" || !manifest || manifest.get("name")?.string?.trim()) return undefined;
  return refusing(manifest.place, "Having no name", 'Set "name" to the name of the plugin.');
}

const pathsIn = (node: ConfigNode | undefined): ConfigNode[] =>
  (node?.string ? [node] : (node?.items ?? [])).filter(({ string }) => string?.trim());

/** The folders that are searched for skills if they are there, and the paths that the manifest adds. */
function skillPlaces(format: Format, manifest?: ConfigNode): [usual: string[], written: ConfigNode[]] {
  const written = (...keys: string[]): ConfigNode[] => keys.flatMap((key) => pathsIn(manifest?.get(key)));
  switch (format) {
    case "native":
      return [[], manifest?.get("skills")?.type === "array" ? written("skills") : []];
    case "portable":
      return [["skills"], []];
    case "codex":
      return [written("skills").length ? [] : ["skills"], written("skills")];
    case "cursor":
      return [["skills", ".cursor/commands"], written("skills", "commands")];
    case "claude":
      return [
        ["skills", "commands", "agents", "output-styles"],
        written("skills", "commands", "agents", "outputStyles"),
      ];
  }
}

function skillsOf(
  tree: FileTree,
  root: string,
  format: Format,
  manifest?: ConfigNode,
): Pick<PluginFolder, "skillFolders" | "flaws"> {
  const [usual, written] = skillPlaces(format, manifest);
  const pathOf = ({ string = "" }: ConfigNode): string => resolve(root, string.trim());
  const isUsable = (path: string): boolean =>
    tree.exists(path) && isWithin(tree.realPath(path) ?? path, tree.realPath(root) ?? root);
  const flaws = written
    .filter((node) => !isUsable(pathOf(node)))
    .map((node) => {
      const why = "The path does not exist, or leads out of the plugin's folder.";
      return ignoredSetting(OPENCLAW, node, why, { text: "Name a folder inside the plugin, or remove it." });
    });
  const skills = manifest?.get("skills");
  if (format === "native" && skills && skills.type !== "array") {
    flaws.push(ignoredSetting(OPENCLAW, skills, "Only a list is read.", { text: 'Write it as ["./skills"].' }));
  }
  const paths = unique([...usual.map((name) => child(root, name)), ...written.map(pathOf)]);
  return { skillFolders: paths.filter((path) => isUsable(path) && tree.isFolder(path)), flaws };
}

function serversOf(tree: FileTree, root: string, format: Format, manifest?: ConfigNode): PluginFolder["servers"] {
  if (format === "native") return [];
  const inline = format === "portable" ? undefined : manifest?.get("mcpServers");
  const names = [format === "portable" ? "mcp.json" : ".mcp.json", ...pathsIn(inline).map(({ string = "" }) => string)];
  const files = names.map((name) => resolve(root, name)).filter((path) => isWithin(path, root));
  return [...files.map((path) => jsonAt(tree, path)), inline]
    .flatMap((node) => (node?.get("mcpServers") ?? node?.get("servers") ?? node)?.entries ?? [])
    .filter(([, entry]) => entry.type === "object");
}

function nameOf(root: string, format: Format, manifest?: ConfigNode): string {
  const written = manifest?.get(format === "native" ? "id" : "name")?.string?.trim() || basename(root);
  if (format === "native") return written;
  return (
    written
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "bundle-plugin"
  );
}

/** What OpenClaw makes of a folder, if it takes it for a plugin. */
export function readPlugin(tree: FileTree, root: string): PluginFolder | undefined {
  const [format, name = ""] = formatOf(tree, root) ?? [];
  if (!format) return undefined;
  const file: TextFile | undefined = tree.read(child(root, name));
  const { node, fault } = file ? parseJson(file, JSON5) : {};
  const at = topOf(file?.path ?? child(root, format === "native" ? "package.json" : name));
  const head = { plugin: { name: nameOf(root, format, node), root }, format, at };
  const empty = { ...head, skillFolders: [], servers: [], flaws: [] };
  if (fault?.isOurLimit) return { ...empty, unchecked: uncheckedBy(fault) };
  const refusal = fault
    ? refusing(fault.at, "Invalid JSON5", `Correct it here or just before: ${fault.message}.`)
    : refusalOf(tree, root, format, node);
  if (refusal) return { ...empty, refusal };
  return { ...head, ...skillsOf(tree, root, format, node), servers: serversOf(tree, root, format, node) };
}
