import type { FileTree } from "../../files/file-tree.ts";
import { glob } from "../../files/glob.ts";
import { child, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { bodyOf } from "../../parse/frontmatter.ts";
import type { SyntaxFault } from "../../parse/node.ts";
import { checkAgent, checkCommand } from "./config-checks.ts";
import type { Layer } from "./config-file.ts";
import { fieldsOf } from "./frontmatter.ts";
import { settleAgent, tableOf } from "./translate.ts";

const PATTERNS = { agent: "**/*.md", agents: "**/*.md", mode: "*.md", modes: "*.md" };

function unreadable({ path }: TextFile, fault: SyntaxFault): Layer {
  const because = `its frontmatter is not valid YAML (${fault.message})`;
  const remedy = { text: "Correct the YAML; quoting the value is often enough." };
  return {
    passedOver: [{ path, reason: "invalid", because, line: fault.at.line, remedy }],
    unchecked: uncheckedBy(fault),
  };
}

function agentLayer(file: TextFile, nameByPath: string, isMode: boolean): Layer {
  const { node, fault } = fieldsOf(file);
  if (fault) return unreadable(file, fault);
  const agent = tableOf(node, [...node.entries, ["prompt", node.with(bodyOf(file).trim())]]);
  const problems = checkAgent(agent);
  // A bad mode file is skipped, while a bad agent file is fatal.
  const wrong = problems.find(({ kind }) => kind === "invalid-config");
  if (isMode && wrong) {
    const { at, remedy } = wrong;
    return {
      passedOver: [
        {
          path: file.path,
          reason: "invalid",
          because: "a value in its frontmatter has the wrong type",
          line: at.line,
          remedy,
        },
      ],
    };
  }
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

/** A command adds nothing to the request, but a wrong type in its frontmatter is fatal. */
export function commandLayers(tree: FileTree, configFolder: string): Layer[] {
  return ["command", "commands"]
    .map((name) => child(configFolder, name))
    .flatMap((folder) => (tree.isFolder(folder) ? glob(tree, "**/*.md", folder) : []))
    .flatMap((path) => tree.read(path) ?? [])
    .map((file) => {
      const { node, fault } = fieldsOf(file);
      return node ? { problems: checkCommand(node.without("template")) } : unreadable(file, fault);
    });
}
