import { unique } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child, isWithin, resolve } from "../../../files/paths.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import type { ServerFile } from "../../shared/editor-servers.ts";
import { ignoredSetting } from "../../shared/ignored-settings.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { COPILOT } from "../data.ts";
import { MANIFESTS, NAMESPACE } from "./data.ts";
import { markdownIn, skillFilesIn } from "./folders.ts";
import { firstFile, followsStandard, parsed } from "./marketplaces.ts";

type Kind = "skills" | "commands" | "agents";

/** The files that a plugin brings, by their paths. */
export interface PluginParts extends Record<Kind, readonly string[]> {
  plugin: Plugin;
  servers?: ServerFile;
  /** What only its author can mend. */
  faults: Required<Loaded>;
}

function filesAt(tree: FileTree, kind: Kind, path: string): string[] {
  if (kind === "skills") return skillFilesIn(tree, path);
  return tree.isFile(path) ? [path] : markdownIn(tree, path);
}

/** A path or a list of them. Undefined for anything else. */
function pathsIn(node: ConfigNode | undefined): ConfigNode[] | undefined {
  if (node?.type === "string") return [node];
  return node?.type === "array" ? node.items.filter(({ type }) => type === "string") : undefined;
}

const leadsNowhere = (node: ConfigNode): Problem =>
  ignoredSetting(COPILOT, node, "Nothing is at this path.", { text: "Correct the path, or remove it." });

const badName = ({ place }: ConfigNode): Problem => ({
  kind: "invalid-config",
  agent: COPILOT,
  at: place,
  subject: "name",
  message: (agents) => [`This name makes ${agents} drop the plugin`, "The Agent Plugins schema does not allow it."],
  remedy: { text: "Use only lower-case letters, digits, hyphens and dots." },
});

function loadKind(
  tree: FileTree,
  root: string,
  manifest: ConfigNode | undefined,
  kind: Kind,
): Loaded & { files: string[] } {
  const usual = filesAt(tree, kind, child(root, kind));
  const unread = (files: readonly string[], because: string, text: string): PassedOver[] =>
    usual
      .filter((path) => !files.includes(path))
      .map((path) => ({ path, reason: "wrong-place", because, remedy: { text } }));
  if (followsStandard(manifest)) {
    if (kind === "skills") return { files: usual };
    const folder = `${NAMESPACE}/${kind}`;
    const files = filesAt(tree, kind, child(root, folder));
    // Beside its own folder, the usual one is for other agents.
    const because = `a plugin with the Agent Plugins schema keeps its ${kind} in ${folder}`;
    return { files, passedOver: files.length ? [] : unread(files, because, `Move it to ${folder}.`) };
  }
  const written = pathsIn(manifest?.get(kind));
  if (!written) return { files: usual };
  const pathOf = (node: ConfigNode): string => resolve(root, node.string ?? "");
  const paths = written.map(pathOf).filter((path) => isWithin(path, root));
  const files = unique(paths.flatMap((path) => filesAt(tree, kind, path)));
  const missing = written.filter((node) => !tree.exists(pathOf(node)));
  // A key that names some of the usual folder's files is a choice among them.
  const isChoice = missing.length > 0 || usual.some((path) => files.includes(path));
  const passedOver = unread(
    files,
    `the manifest's "${kind}" takes the place of this folder`,
    `Add ./${kind} to "${kind}".`,
  );
  return {
    files,
    problems: missing.map(leadsNowhere),
    passedOver: isChoice ? passedOver.map((file) => ({ ...file, remedy: undefined, isNormal: true })) : passedOver,
  };
}

/**
 * Some marketplaces keep each skill and subagent once, list a plugin's share of them under the manifest's `extensions`,
 * and copy them in when they publish it. The paths then start from the marketplace's folder.
 */
function copiedIn(tree: FileTree, from: string, manifest: ConfigNode | undefined, kind: Kind): string[] {
  const lists = manifest?.get("extensions")?.entries.flatMap(([, extension]) => extension.get(kind)?.strings ?? []);
  return (lists ?? []).flatMap((written) => {
    const path = resolve(from, written);
    return filesAt(tree, kind, tree.exists(path) ? path : path.replace(/\.md$/, ".agent.md"));
  });
}

function serversOf(tree: FileTree, root: string, manifest?: ConfigNode): ServerFile | undefined {
  const key = manifest?.get("mcpServers");
  const names = followsStandard(manifest) ? ["mcp.json"] : [".mcp.json", key?.string ?? ".github/mcp.json"];
  const path = names.map((name) => resolve(root, name)).find((each) => tree.isFile(each));
  if (path) return { path, key: "mcpServers", mayBeBare: true };
  return key?.type === "object" ? { path: key.file.path, key: "mcpServers" } : undefined;
}

/** `marketplace` is the folder of the one that lists the plugin, where we see it before it is published. */
export function partsOf(tree: FileTree, { name, root }: Plugin, marketplace?: string): PluginParts {
  const file = firstFile(tree, root, MANIFESTS);
  const manifest = file && parsed(file).node;
  const named = followsStandard(manifest) ? manifest?.get("name") : undefined;
  if (named && /[^a-z\d.-]/.test(named.string ?? "")) {
    return {
      plugin: { name, root },
      skills: [],
      commands: [],
      agents: [],
      faults: merged([{ problems: [badName(named)] }]),
    };
  }
  const load = (kind: Kind): Loaded & { files: string[] } => {
    const own = loadKind(tree, root, manifest, kind);
    const copied = marketplace && !own.files.length ? copiedIn(tree, marketplace, manifest, kind) : [];
    const assumed = ["that publishing copies in the files listed under the manifest's extensions"];
    return copied.length ? { files: copied, assumed } : own;
  };
  const [skills, commands, agents] = [load("skills"), load("commands"), load("agents")];
  return {
    plugin: { name, root },
    skills: skills.files,
    commands: commands.files,
    agents: agents.files,
    servers: serversOf(tree, root, manifest),
    faults: merged([skills, commands, agents]),
  };
}
