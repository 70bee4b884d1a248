import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import { LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { AgentContext } from "../shared/agent.ts";

/** A requirement at the start of a line or of a string. */
const PYTHON_REQUIREMENT = /(?:^|[[,][ \t]*["']|^[ \t]+["'])deepagents(?:[ \t]*[[<>=~!;@"']|[ \t]*$)/m;

export function hasCliFolder(tree: FileTree): boolean {
  return [tree.root, tree.home].some((folder) => tree.isFolder(child(folder, ".deepagents")));
}

export function dependsOnLibrary(tree: FileTree): boolean {
  const manifest = tree.read(child(tree.root, "package.json"));
  const node = manifest?.text.includes('"deepagents"') ? parseJson(manifest, LENIENT_JSON).node : undefined;
  if (node?.get("dependencies", "deepagents") ?? node?.get("devDependencies", "deepagents")) return true;
  return ["pyproject.toml", "requirements.txt"].some((name) =>
    PYTHON_REQUIREMENT.test(tree.read(child(tree.root, name))?.text ?? ""),
  );
}

export function detect({ tree }: AgentContext): boolean {
  return hasCliFolder(tree) || dependsOnLibrary(tree);
}
