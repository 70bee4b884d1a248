import { unique } from "../../base/collections.ts";
import { basename, child, dirname, isWithin, resolve } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";
import { topOf } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Installable } from "../../prompt/plugin.ts";
import type { AgentContext } from "../shared/agent.ts";
import { PLUGIN_MANIFESTS } from "./data.ts";
import { manifestIn, parsePluginJson } from "./plugin-manifest.ts";

const MARKETPLACE = "/.agents/plugins/marketplace.json";

/** The entries of Codex's own marketplaces whose files are in this repository, by their folders. */
function listedPlugins({ tree, isOwn }: AgentContext): Map<string, ConfigNode> {
  const paths = findNamed(tree, ["marketplace.json"]).filter((path) => path.endsWith(MARKETPLACE) && isOwn(path));
  const listed = new Map<string, ConfigNode>();
  for (const file of paths.flatMap((path) => tree.read(path) ?? [])) {
    for (const entry of parsePluginJson(file).node?.get("plugins")?.items ?? []) {
      const source = entry.get("source");
      const written = (source?.get("source")?.string === "local" ? source.get("path") : source)?.string;
      const root = written?.startsWith(".") && resolve(file.path.slice(0, -MARKETPLACE.length), written);
      if (root && isWithin(root, tree.root)) listed.set(tree.realPath(root) ?? root, entry);
    }
  }
  return listed;
}

export function installables(context: AgentContext): Installable[] {
  const { tree } = context;
  const listed = listedPlugins(context);
  const withManifest = findNamed(tree, ["plugin.json"]).map((path) =>
    PLUGIN_MANIFESTS.some((name) => path.endsWith(`/${name}`)) ? dirname(dirname(path)) : dirname(path),
  );
  return unique([...withManifest, ...listed.keys()]).flatMap((root): Installable | [] => {
    const [manifest, entry] = [manifestIn(tree, root), listed.get(root)];
    const at = manifest ? topOf(manifest.path) : entry?.place;
    if (!at) return [];
    const named = (manifest && parsePluginJson(manifest).node?.get("name")) ?? entry?.get("name");
    const isMeantForAgent = entry !== undefined || tree.isFile(child(root, PLUGIN_MANIFESTS[0] as string));
    return { kind: "plugin", name: named?.string?.trim() || basename(root), root, at, entry, isMeantForAgent };
  });
}
