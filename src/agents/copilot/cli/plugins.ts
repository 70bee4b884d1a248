import { count, quote } from "../../../base/words.ts";
import { child, resolveWritten } from "../../../files/paths.ts";
import type { Place } from "../../../files/text-file.ts";
import { mergeLayers } from "../../../parse/node.ts";
import type { Installable, Plugin } from "../../../prompt/plugin.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { unparsed } from "../../shared/problems.ts";
import { COPILOT } from "../data.ts";
import { MANIFESTS, MARKETPLACES } from "./data.ts";
import { entriesIn, firstFile, folderOf, parsed } from "./marketplaces.ts";
import { type PluginParts, partsOf } from "./plugin-parts.ts";
import { readSettings, type Start, shared } from "./start.ts";

export type Plugins = Loaded & { plugins: PluginParts[] };

function uninstallable(at: Place, subject: string, what: string, detail: string, text: string): Problem {
  const message = (agents: string): [string, string] => [`${what} cannot be installed in ${agents}`, detail];
  return { kind: "invalid-config", agent: COPILOT, at, subject, message, remedy: { text } };
}

function marketplaceProblems({ entry }: Installable): Problem[] {
  const list = entry && parsed(entry.file).node;
  if (!list) return [];
  const lacking = [
    ...["name", "owner"].map((key) => ({ node: list, key, whose: "It" })),
    ...(list.get("plugins")?.items ?? []).map((node) => ({ node, key: "source", whose: "This entry" })),
  ].filter(({ node, key }) => !node.get(key));
  return lacking.map(({ node, key, whose }) =>
    uninstallable(node.place, key, "This marketplace's plugins", `${whose} has no "${key}".`, `Add "${key}".`),
  );
}

/** What a user gets of one of the repository's own plugins. */
function authored({ tree }: AgentContext, plugin: Installable): Plugins {
  const { root, name, entry, at } = plugin;
  if (plugin.kind === "skill-pack") return { plugins: [] };
  if (entry && !tree.isFolder(root)) {
    const [what, place] = [`The plugin ${quote(name)}`, entry.nearest("source").place];
    return {
      plugins: [],
      problems: [uninstallable(place, name, what, "No folder is at its source.", "Correct the path.")],
    };
  }
  const file = entry ? firstFile(tree, root, MANIFESTS) : tree.read(at.path);
  const fault = file && parsed(file).fault;
  const broken = fault ? unparsed(COPILOT, fault, "JSON", "discards") : {};
  // From a marketplace it installs even with a broken manifest, as if it had none.
  if (fault && !entry) return { ...broken, plugins: [] };
  const parts = partsOf(tree, plugin, entry && folderOf(entry.file.path, MARKETPLACES));
  return { ...merged([broken, parts.faults, { problems: marketplaceProblems(plugin) }]), plugins: [parts] };
}

function enabled({ context, cwd, top, settings, isTrusted }: Start): Plugins {
  const { tree } = context;
  const project = readSettings(context, child(top, ".github/copilot/settings.json"));
  const own = settings?.get("enabledPlugins");
  const switches = mergeLayers([own, isTrusted ? project.node?.get("enabledPlugins") : undefined]);
  const copies = (settings?.get("installedPlugins")?.items ?? []).flatMap((record) => {
    const [name, marketplace, path] = ["name", "marketplace", "cache_path"].map((key) => record.get(key)?.string);
    if (!name || !path) return [];
    // Once the user's settings have switches, a marketplace's plugin needs one.
    const isOn = record.get("enabled")?.boolean !== false && !(own && marketplace);
    return { id: `${name}@${marketplace}`, name, root: resolveWritten(path, cwd, tree.home), isOn };
  });
  // A marketplace in a folder is read where it lies.
  const inPlace = (settings?.get("extraKnownMarketplaces")?.entries ?? []).flatMap(([marketplace, known]) => {
    const path = known.get("source", "source")?.string === "directory" && known.get("source", "path")?.string;
    const entries = path ? entriesIn(tree, resolveWritten(path, cwd, tree.home)) : [];
    return entries.map(({ name, root }) => ({ id: `${name}@${marketplace}`, name, root, isOn: false }));
  });
  const known = new Map([...copies, ...inPlace].map((plugin) => [plugin.id, plugin]));
  const on: Plugin[] = [...known.values()].filter(({ id, isOn }) => switches?.get(id)?.boolean ?? isOn);
  const absent = switches?.entries.filter(([id, isOn]) => isOn.boolean && !known.has(id)).length;
  return {
    ...project,
    plugins: on.map((plugin) => partsOf(tree, plugin)),
    notCounted: absent ? [`${count(absent, "enabled plugin")} that we cannot see`] : [],
  };
}

export function loadPlugins(start: Start): Plugins {
  const { context, top, isTrusted } = start;
  const { installed } = context;
  return installed ? authored(context, installed) : shared(context, ["plugins", top, isTrusted], () => enabled(start));
}
