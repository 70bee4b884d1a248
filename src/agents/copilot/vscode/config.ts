import { oncePer } from "../../../base/collections.ts";
import type { Unchecked } from "../../../base/limits.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { child } from "../../../files/paths.ts";
import { uncheckedBy } from "../../../parse/bounds.ts";
import { LENIENT_JSON, parseJson } from "../../../parse/json.ts";
import type { ConfigNode, Parsed } from "../../../parse/node.ts";

const workspaceSettings = oncePer((tree: FileTree): Parsed | undefined => {
  const file = tree.read(child(tree.root, ".vscode/settings.json"));
  return file && parseJson(file, LENIENT_JSON);
});

/** One of the workspace's settings. VS Code reads on past a syntax error, so we do not report one. */
export function editorSetting(tree: FileTree, name: string): ConfigNode | undefined {
  return workspaceSettings(tree)?.node?.get(name);
}

export function uncheckedSettings(tree: FileTree): Unchecked[] {
  return uncheckedBy(workspaceSettings(tree)?.fault);
}
