import type { FileTree } from "../../../files/file-tree.ts";
import { basename } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import { parseClaudeFrontmatter } from "../instructions/index.ts";
import { scalarText } from "../skill-text.ts";
import { markdownOf } from "./files.ts";
import type { ClaudePlugin } from "./plugin.ts";

export interface PluginStyle {
  /** With its prefix. */
  name: string;
  file: TextFile;
  plugin: ClaudePlugin;
  /** The field that has it sent in place of the user's choice. */
  forcedBy?: ConfigNode;
}

export function stylesOf(tree: FileTree, plugin: ClaudePlugin): PluginStyle[] {
  return markdownOf(tree, plugin, "outputStyles").map(({ file }) => {
    const { fields } = parseClaudeFrontmatter(file);
    const force = fields?.get("force-for-plugin");
    const name = `${plugin.name}:${scalarText(fields?.get("name")) || basename(file.path, ".md")}`;
    return { name, file, plugin, forcedBy: scalarText(force) === "true" ? force : undefined };
  });
}
