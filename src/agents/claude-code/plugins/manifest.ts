import { quote } from "../../../base/words.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child } from "../../../files/paths.ts";
import { type Place, type TextFile, topOf } from "../../../files/text-file.ts";
import { uncheckedBy } from "../../../parse/bounds.ts";
import { parseJson } from "../../../parse/json.ts";
import { type ConfigNode, keyName, SAVED_AS_UTF16 } from "../../../parse/node.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { serverProblems } from "../../shared/mcp.ts";
import type { Layer } from "../config.ts";
import { CLAUDE_CODE } from "../data.ts";
import { checkedHooksOf } from "./configs.ts";
import { type ClaudePlugin, MANIFEST, oneOrMany, PARTS } from "./plugin.ts";

const WHOLE_PLUGIN = "this whole plugin";

/** A fault for which a plugin, or all those of a marketplace, do not load. */
export function loses(at: Place, fault: string, text: string, subject: string, what = WHOLE_PLUGIN): Problem {
  return {
    kind: "invalid-config",
    agent: CLAUDE_CODE,
    at,
    subject,
    message: (agents) => [`${fault} makes ${agents} drop ${what}`],
    remedy: { text },
  };
}

export const losesAt = (node: ConfigNode, fault: string, text: string): Problem =>
  loses(node.place, fault, text, keyName(node.key));

/** A manifest or a marketplace, which is strict JSON. */
export function parseStrictly(file: TextFile, what = WHOLE_PLUGIN): Layer {
  const { node, fault } = parseJson(file, { mode: "json", allowBom: true });
  if (node) return { node };
  if (fault.isOurLimit) return { unchecked: uncheckedBy(fault) };
  const text = fault.message === SAVED_AS_UTF16 ? "Save it as UTF-8." : `Correct it: ${fault.message}.`;
  // With no subject at all, it would count as an unread config and stop `mcp snapshot`.
  return { problems: [loses(fault.at, "Invalid JSON", text, "", what)] };
}

/** What each key takes besides a path, and how a path must end. Keys that only describe the plugin may hold anything. */
const PATH_KEYS: Readonly<Record<string, { takesTables?: boolean; ending?: string }>> = {
  skills: {},
  commands: {},
  agents: { ending: ".md" },
  outputStyles: {},
  workflows: {},
  hooks: { takesTables: true, ending: ".json" },
  mcpServers: { takesTables: true },
  lspServers: { takesTables: true, ending: ".json" },
};

function pathFault(key: string, node: ConfigNode): Problem | [] {
  const { takesTables, ending = "" } = PATH_KEYS[key] ?? {};
  const path = node.string;
  if (path === undefined) {
    if (takesTables && node.type === "object") return [];
    return losesAt(node, `The value of ${keyName(node.key)}`, "Make it a path that starts with ./, or a list of them.");
  }
  const isBundle = key === "mcpServers" && /^https?:.*\.(?:mcpb|dxt)$/.test(path);
  if (!path.startsWith("./") && !isBundle && !(key === "skills" && path === ".")) {
    return losesAt(node, `A path without ./ under ${key}`, "Write it from the plugin's folder, starting with ./.");
  }
  if (path.endsWith(ending)) return [];
  const text = `Name each ${ending} file, or remove the key if the files are in their usual place.`;
  return losesAt(node, `A path under ${key} that is not a ${ending} file`, text);
}

function commandFault([name, command]: [string, ConfigNode]): Problem | [] {
  const source = command.get("source");
  if (!source === !command.get("content"))
    return losesAt(command, `The command ${quote(name)}`, 'Give it either "source" or "content".');
  return source ? pathFault("commands", source) : [];
}

/** The faults of the keys that a manifest and a marketplace's entry have in common. */
function keyFaults(table: ConfigNode): Problem[] {
  const paths = Object.keys(PATH_KEYS).flatMap((key) => {
    const node = table.get(key);
    if (key === "commands" && node?.type === "object") return node.entries.flatMap(commandFault);
    // A list that is wrong throughout is one mistake.
    return oneOrMany(node)
      .flatMap((item) => pathFault(key, item))
      .slice(0, 1);
  });
  const servers = oneOrMany(table.get("mcpServers"))
    .flatMap(({ entries }) => entries)
    .flatMap(([, server]) =>
      serverProblems(CLAUDE_CODE, server, (agents) => `is invalid, which makes ${agents} drop ${WHOLE_PLUGIN}`),
    );
  const mistyped = (key: string, type: string, words: string): Problem[] => {
    const node = table.get(key);
    return node && node.type !== type ? [losesAt(node, `The value of ${key}`, `Make it ${words}.`)] : [];
  };
  return [
    ...mistyped("version", "string", 'a string, such as "1.0.0"'),
    ...mistyped("dependencies", "array", "a list of plugins' names"),
    ...paths,
    ...servers,
  ];
}

function nameFaults(manifest: ConfigNode): Problem[] {
  const name = manifest.get("name");
  if (name?.string?.includes(" ")) return [losesAt(name, "A space in the name", "Join its words with dashes.")];
  if (name?.string) return [];
  const at = name?.place ?? topOf(manifest.file.path);
  return [loses(at, "A manifest with no name", 'Give it a "name", such as "my-plugin".', "name")];
}

function conflicts(entry: ConfigNode): Problem[] {
  const strict = entry.get("strict");
  const key = Object.keys(PARTS).find((part) => part !== "mcpServers" && entry.get(part));
  if (strict?.boolean !== false || !key) return [];
  const fault = `"strict": false with the key ${key}, beside the plugin's own manifest,`;
  return [losesAt(strict, fault, 'Remove "strict", so that the entry adds to the manifest.')];
}

export type Opened = Loaded & { plugin?: ClaudePlugin };

/** Reads the plugin in a folder. `found.name` holds where it has no manifest. */
export function openPlugin(tree: FileTree, found: Omit<ClaudePlugin, "manifest">): Opened {
  const { entry, root } = found;
  const file = tree.read(child(root, MANIFEST));
  const { node: manifest, ...unread } = file ? parseStrictly(file) : ({} as Layer);
  if (file && !manifest) return unread;
  const problems = [
    ...(manifest ? [...nameFaults(manifest), ...keyFaults(manifest)] : []),
    ...(entry ? keyFaults(entry) : []),
    ...(entry && manifest ? conflicts(entry) : []),
  ];
  if (problems.length) return { problems };
  const plugin = { ...found, manifest, name: manifest?.get("name")?.string ?? found.name };
  // A fault that would void a settings file, such as one in a hook that guards tools, costs the plugin.
  const fatal = checkedHooksOf(tree, plugin).flatMap(({ faults }) => faults.filter(({ voids }) => voids));
  return fatal.length ? { problems: fatal.map(({ node, what, remedy }) => losesAt(node, what, remedy)) } : { plugin };
}
