import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { CODEX } from "./data.ts";
import { parsePluginJson, placesOf } from "./plugin-manifest.ts";
import type { ActivePlugin } from "./plugins.ts";

type Entries = Loaded & { entries: [string, ConfigNode][] };

function declared(tree: FileTree, { plugin: { root }, manifest, isPortable }: ActivePlugin): Entries {
  const inline = manifest.get("mcpServers");
  if (!isPortable && inline?.type === "object") return { entries: inline.entries };
  const [path = ""] = isPortable ? [child(root, "mcp.json")] : placesOf(root, manifest, "mcpServers", ".mcp.json");
  const file = tree.read(path);
  if (!file) return { entries: [] };
  const { node, fault } = parsePluginJson(file);
  if (fault) return { entries: [], ...unparsed(CODEX, fault, "JSON", "discards") };
  return { entries: (node.get("mcpServers") ?? node).entries.filter(([, { type }]) => type === "object") };
}

function rootVariableProblem(name: string, entry: ConfigNode): Problem | undefined {
  const words = [entry.get("command"), ...(entry.get("args")?.items ?? []), entry.get("cwd")];
  const word = words.find((each) => each?.string?.includes("${CLAUDE_PLUGIN_ROOT}"));
  return (
    word && {
      kind: "ignored-setting",
      agent: CODEX,
      at: word.place,
      subject: name,
      message: (agents) => [
        `The MCP server "${name}" gives no tools in ${agents}`,
        "CLAUDE_PLUGIN_ROOT is not filled in there.",
      ],
      remedy: { text: 'Declare it under mcpServers in .codex-plugin/plugin.json, with "cwd": "." and relative paths.' },
    }
  );
}

/** The servers of a plugin that can start, with the user's switches for each laid over it. */
export function pluginServers(tree: FileTree, active: ActivePlugin): Entries {
  const { entries: all, ...faults } = declared(tree, active);
  const problems: Problem[] = [];
  const entries = all.flatMap(([name, entry]): Entries["entries"] => {
    const problem = rootVariableProblem(name, entry);
    if (problem) problems.push(problem);
    const switches = active.table?.get("mcp_servers", name)?.entries ?? [];
    return problem ? [] : [[name, entry.with(new Map([...entry.entries, ...switches]))]];
  });
  return { ...merged([faults, { problems }]), entries };
}
