import type { FileTree } from "../../files/file-tree.ts";
import { glob } from "../../files/glob.ts";
import { child, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { bodyOf } from "../../parse/frontmatter.ts";
import { checkAgent } from "./config-checks.ts";
import type { Layer } from "./config-file.ts";
import { fieldsOf } from "./frontmatter.ts";
import { settleAgent, tableOf } from "./translate.ts";

const PATTERNS = { agent: "**/*.md", agents: "**/*.md", mode: "*.md", modes: "*.md" };

function agentLayer(file: TextFile, nameByPath: string, isMode: boolean): Layer {
  const { node, fault } = fieldsOf(file);
  if (fault) {
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    const remedy = { text: "Correct the YAML; quoting the value is often enough." };
    return {
      passedOver: [{ path: file.path, reason: "invalid", because, line: fault.at.line, remedy }],
      unchecked: uncheckedBy(fault),
    };
  }
  const agent = tableOf(node, [...node.entries, ["prompt", node.with(bodyOf(file).trim())]]);
  const problems = checkAgent(agent);
  // A bad mode file is skipped, while a bad agent file is fatal.
  if (isMode && problems.some(({ kind }) => kind === "invalid-config")) return {};
  const settled = settleAgent(isMode ? tableOf(agent, [...agent.entries, ["mode", agent.with("primary")]]) : agent);
  const agents = tableOf(node, [[node.get("name")?.string ?? nameByPath, settled]]);
  return { node: tableOf(node, [["agent", agents]]), problems };
}

/** The Markdown agents of one config folder, each as a layer that sets `agent.<name>`. */
export function agentLayers(tree: FileTree, configFolder: string): Layer[] {
  return Object.entries(PATTERNS).flatMap(([name, pattern]) => {
    const folder = child(configFolder, name);
    const files = tree.isFolder(folder) ? glob(tree, pattern, folder).flatMap((path) => tree.read(path) ?? []) : [];
    return files.map((file) => agentLayer(file, relative(folder, file.path).slice(0, -3), name.startsWith("mode")));
  });
}
