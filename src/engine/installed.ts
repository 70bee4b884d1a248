import type { Agent, AgentContext } from "../agents/shared/agent.ts";
import { findProgram } from "../agents/shared/programs.ts";
import { compareVersions } from "../agents/shared/versions.ts";
import type { FileTree } from "../files/file-tree.ts";
import { ancestors, child, dirname } from "../files/paths.ts";
import { LENIENT_JSON, parseJson } from "../parse/json.ts";

const VERSION = /^\d+\.\d+\.\d+/;

function versionOfPackage(tree: FileTree, folder: string, name: string): string | undefined {
  const file = tree.read(child(folder, "package.json"));
  const node = file && parseJson(file, LENIENT_JSON).node;
  return node?.get("name")?.string === name ? node.get("version")?.string?.match(VERSION)?.[0] : undefined;
}

/** As in claude/versions/2.1.0 or Cellar/gemini-cli/0.9.0. Under another name, the version is Node's or a manager's. */
function versionInPath(path: string, names: readonly string[]): string | undefined {
  const parts = path.split("/").filter((part) => part !== "versions");
  return parts.find((part, index) => VERSION.test(part) && names.includes(parts[index - 1] ?? ""))?.match(VERSION)?.[0];
}

/** The version of the agent on the user's PATH, found without running it. */
export function installedVersion(context: AgentContext, { id, program }: Agent): string | undefined {
  const { tree } = context;
  const found = program && findProgram(context, program.command);
  const real = found && tree.realPath(found);
  if (!program || !real) return undefined;
  const { command, npmPackage } = program;
  // On Windows, npm puts a script beside node_modules in place of a link.
  const folders = [...ancestors(dirname(real)), child(dirname(real), `node_modules/${npmPackage}`)];
  const [packaged] = folders.flatMap((folder) => versionOfPackage(tree, folder, npmPackage) ?? []);
  return packaged ?? versionInPath(real, [command, id]);
}

/** What the output must say when the installed agent has moved past the version that was modelled. */
export function installedAssumptions(installed: string | undefined, modelled: string): string[] {
  const isNewer = installed !== undefined && compareVersions(installed, modelled) > 0;
  return isNewer ? [`that the installed ${installed} acts like ${modelled}`] : [];
}
