import { groupBy } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, dirname } from "../../../files/paths.ts";
import { findNamed } from "../../../files/search.ts";
import { type TextFile, topOf } from "../../../files/text-file.ts";
import type { Installable } from "../../../prompt/plugin.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { merged } from "../../shared/loaded.ts";
import { parseConfig } from "../config.ts";
import { unlistedDependencies } from "./dependencies.ts";
import type { Plugins } from "./enabled.ts";
import { openPlugin } from "./manifest.ts";
import { entriesOf, folderOf, openEntry, parseMarketplace } from "./marketplace.ts";
import { MANIFEST, MARKETPLACE } from "./plugin.ts";

const OURS = { kind: "plugin", isMeantForAgent: true } as const;

/** The checkout's own folder has another name on every machine. */
const folderName = (tree: FileTree, root: string): string => (root === tree.root ? "plugin" : basename(root));

function ofManifest(tree: FileTree, file: TextFile): Installable {
  const root = dirname(dirname(file.path));
  const name = parseConfig(file).node?.get("name")?.string || folderName(tree, root);
  return { ...OURS, name, root, at: topOf(file.path) };
}

function ofMarketplace(tree: FileTree, file: TextFile): Installable[] {
  const local = entriesOf(file).flatMap((entry): Installable | [] => {
    const [root, name] = [folderOf(entry), entry.get("name")?.string];
    return root && name && tree.mayLookAt(root) ? { ...OURS, name, root, at: entry.place, entry } : [];
  });
  if (local.length || !parseMarketplace(file).problems?.length) return local;
  // It stands for the plugins that its fault hides, so that the fault is reported.
  return [{ ...OURS, name: "marketplace", root: dirname(file.path), at: topOf(file.path) }];
}

/** The plugins that the repository's marketplaces hold, then those that only have a manifest. */
export function installables({ tree, isOwn }: AgentContext): Installable[] {
  const paths = findNamed(tree, [basename(MANIFEST), basename(MARKETPLACE)]).filter(isOwn);
  const filesAt = (ending: string): TextFile[] =>
    paths.flatMap((path) => (path.endsWith(`/${ending}`) && tree.read(path)) || []);
  const entries = filesAt(MARKETPLACE).flatMap((file) => ofMarketplace(tree, file));
  const listed = [...groupBy(entries, ({ root, name }) => child(root, name)).values()].map(([first]) => first);
  const roots = new Set(listed.map(({ root }) => tree.realPath(root)));
  const manifests = filesAt(MANIFEST).map((file) => ofManifest(tree, file));
  return [...listed, ...manifests.filter(({ root }) => !roots.has(tree.realPath(root)))];
}

/** The one plugin of a user who has installed it from its author's repository. */
export function openInstalled(tree: FileTree, { name, root, at, entry }: Installable): Plugins {
  const marketplace = at.path.endsWith(MARKETPLACE) ? tree.read(at.path) : undefined;
  const listing = marketplace ? parseMarketplace(marketplace) : {};
  if (marketplace && !entry) return { loaded: [], faults: listing };
  const found = { name, root, isAuthors: true };
  const { plugin, ...faults } = entry ? openEntry(tree, entry, found) : openPlugin(tree, found);
  const problems = plugin && unlistedDependencies(plugin);
  return { loaded: plugin ? [plugin] : [], faults: merged([listing, faults, { problems }]) };
}
