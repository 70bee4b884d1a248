import { cached, compareText, oncePer, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, basename, child, join } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import type { GeminiConfig } from "./config.ts";
import { EXTENSION_MANIFEST } from "./data.ts";
import type { Extension } from "./extensions.ts";
import { geminiHome, homeJson } from "./home.ts";
import { type Expansion, expand } from "./imports.ts";

/** The context files of the first request, by where they go in it. */
export interface Instructions extends Record<"global" | "memory" | "extension" | "project", Expansion[]> {
  /** Their real paths. */
  loaded: ReadonlySet<string | undefined>;
}

/** The files that exist and are not in `loaded` under any name. They are added to it. */
export function takeNew(tree: FileTree, paths: readonly string[], loaded: Set<string | undefined>): TextFile[] {
  return paths.flatMap((path) => {
    const file = tree.read(path);
    if (!file || loaded.has(tree.realPath(path))) return [];
    loaded.add(tree.realPath(path));
    return file;
  });
}

/** Where context files may lie, from the project root of a workspace folder down to `folder`. */
export function pathsDownTo(context: AgentContext, config: GeminiConfig, workspace: string, folder: string): string[] {
  const chain = ancestors(folder, nearestMarked(context.tree, workspace, config.markers) ?? workspace);
  const home = chain.indexOf(geminiHome(context));
  const folders = (home === -1 ? chain : chain.slice(0, home)).reverse();
  return folders.flatMap((each) => config.fileNames.map((name) => join(each, name)));
}

export function projectPaths(context: AgentContext, config: GeminiConfig): string[] {
  return config.workspace.flatMap((folder) => pathsDownTo(context, config, folder, folder));
}

function memoryPaths(context: AgentContext, { cwd, fileNames }: GeminiConfig): string[] {
  const id = homeJson(context, "projects.json")?.get("projects", cwd)?.string;
  if (!id) return [];
  const folder = join(geminiHome(context), "tmp", id, "memory");
  const index = child(folder, "MEMORY.md");
  return context.tree.isFile(index) ? [index] : fileNames.map((name) => join(folder, name));
}

export function loadInstructions(context: AgentContext, config: GeminiConfig, extensions: Extension[]): Instructions {
  const { tree } = context;
  const format = config.get("context", "importFormat")?.string === "flat" ? "flat" : "tree";
  const loaded = new Set<string | undefined>();
  const take = (paths: string[]): TextFile[] => takeNew(tree, paths, loaded);
  const byPath = (files: TextFile[]): TextFile[] => files.sort((a, b) => compareText(a.path, b.path));
  const expanded = (files: TextFile[], markers = config.markers): Expansion[] =>
    files.map((file) => expand(tree, file, format, markers)).filter(({ pieces }) => pieces.length);
  // Once installed, an extension cannot import from the rest of its author's repository.
  const extensionMarkers = context.installed ? [EXTENSION_MANIFEST] : undefined;
  return {
    global: expanded(take(config.fileNames.map((name) => join(geminiHome(context), name)))),
    extension: expanded(byPath(take(extensions.flatMap(({ contextFiles }) => contextFiles))), extensionMarkers),
    project: expanded(byPath(take(config.isTrusted ? projectPaths(context, config) : []))),
    memory: expanded(take(memoryPaths(context, config))),
    loaded,
  };
}

const foldersByNames = oncePer((_: FileTree) => new Map<string, string[]>());

/** The repository's folders with a context file. A name may hold a slash. Nobody works in .gemini/ itself. */
export function contextFolders(tree: FileTree, names: readonly string[]): string[] {
  return cached(foldersByNames(tree), names.join("\0"), () => {
    const endings = names.map((name) => join("/", name));
    const baseNames = endings.map((ending) => basename(ending));
    const folders = findNamed(tree, baseNames).flatMap((path) =>
      endings.filter((ending) => path.endsWith(ending)).map((ending) => path.slice(0, -ending.length)),
    );
    return unique(folders).filter((folder) => folder.length >= tree.root.length && basename(folder) !== ".gemini");
  });
}
