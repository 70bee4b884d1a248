import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import { LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";

const workspaceSettings = oncePer((tree: FileTree): ConfigNode | undefined => {
  const file = tree.read(child(tree.root, ".vscode/settings.json"));
  return file && parseJson(file, LENIENT_JSON).node;
});

/** One of the workspace's settings. VS Code reads on past a syntax error, so we do not report one. */
export function editorSetting(tree: FileTree, name: string): ConfigNode | undefined {
  return workspaceSettings(tree)?.get(name);
}
