import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, resolve } from "../../files/paths.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { parseJson, STRICT_JSON } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { type ExpectedType, typeProblems } from "../shared/config-types.ts";
import type { Loaded } from "../shared/loaded.ts";
import { CODEX, PLUGIN_MANIFESTS } from "./data.ts";

export const parsePluginJson = oncePer((file: TextFile) => parseJson(file, STRICT_JSON));

/** A value of another type loses the plugin. Other keys are passed over. */
const TYPES: Record<string, ExpectedType> = {
  name: "string",
  version: "string",
  description: "string",
  keywords: "strings",
  apps: "string",
  interface: "object",
  "interface.displayName": "string",
  "interface.shortDescription": "string",
  "interface.longDescription": "string",
  "interface.developerName": "string",
  "interface.category": "string",
  "interface.capabilities": "strings",
  "interface.screenshots": "strings",
};

/** Whether it is in the Agent Plugins format, which several agents share. */
export function isPortable(manifest: TextFile): boolean {
  if (!manifest.text.includes("agent-plugins.org")) return false;
  const schema = parsePluginJson(manifest).node?.get("$schema")?.string ?? "";
  return schema.startsWith("https://agent-plugins.org/schemas/");
}

export function manifestIn(tree: FileTree, root: string): TextFile | undefined {
  const top = tree.read(child(root, "plugin.json"));
  if (top && isPortable(top)) return top;
  return PLUGIN_MANIFESTS.flatMap((name) => tree.read(child(root, name)) ?? [])[0];
}

export function lostPlugin(at: Place, fault: string, text: string): Problem {
  return {
    kind: "invalid-config",
    agent: CODEX,
    at,
    subject: "manifest",
    message: (agents) => [`${fault} makes ${agents} drop the whole plugin`],
    remedy: { text },
  };
}

const withoutNulls = (node: ConfigNode): ConfigNode =>
  node.type === "object"
    ? node.with(
        new Map(node.entries.flatMap(([key, value]) => (value.type === "null" ? [] : [[key, withoutNulls(value)]]))),
      )
    : node;

/** The manifest, or why Codex drops its plugin. */
export const readManifest = oncePer((file: TextFile): Loaded & { node?: ConfigNode } => {
  const { node, fault } = parsePluginJson(file);
  if (fault?.isOurLimit) return { unchecked: uncheckedBy(fault) };
  if (fault) return { problems: [lostPlugin(fault.at, "Invalid JSON", `Correct it: ${fault.message}.`)] };
  if (node.type !== "object") {
    return { problems: [lostPlugin(node.place, "A manifest that is not an object", "Put its keys between { and }.")] };
  }
  const problems = typeProblems(CODEX, withoutNulls(node), TYPES, "discards").map(({ at, subject, remedy }) => ({
    ...lostPlugin(at, `The value of ${subject}`, remedy.text),
    subject,
  }));
  return problems.length ? { problems } : { node };
});

/** The paths that a key gives, as one string or a list. */
export function writtenPaths(key: ConfigNode | undefined): ConfigNode[] {
  return (key ? [key, ...key.items] : []).filter(({ type }) => type === "string");
}

/** Codex takes only a path that starts with `./` and leads below the plugin's folder. */
export function pathIn(root: string, { string = "" }: ConfigNode): string | undefined {
  return /^\.\/./.test(string) && !string.split("/").includes("..") ? resolve(root, string) : undefined;
}

/** The places that a key names, or else the default one. */
export function placesOf(root: string, manifest: ConfigNode, key: string, standard = key): string[] {
  const named = writtenPaths(manifest.get(key)).flatMap((written) => pathIn(root, written) ?? []);
  return named.length ? named : [child(root, standard)];
}
