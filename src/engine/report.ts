import { Policy } from "../config/policy.ts";
import type { ReportResult } from "../findings/result.ts";
import { detailPrompt } from "./describe.ts";
import { type ModelOptions, modelAgents } from "./model.ts";
import { givenFile, givenFolder, openProject, type Project, type ProjectOptions } from "./project.ts";

/** What each agent sends when it is started in `cwd` and has read these files. Paths are absolute. */
export function reportProject(
  project: Project,
  cwd: string,
  options: ModelOptions,
  reads?: readonly string[],
): ReportResult {
  const { tree, config } = project;
  const { prompts } = modelAgents(project, new Policy(tree, config), options, {
    folders: [cwd],
    everywhere: false,
    reads,
  });
  return { schemaVersion: 1, root: tree.root, prompts: prompts.map((prompt) => detailPrompt(tree, prompt)) };
}

export interface ReportOptions extends ProjectOptions, ModelOptions {
  /** The folder in which the agents start. */
  dir?: string;
  /** Files that the agents have read, in order. */
  afterRead?: readonly string[];
}

export function reportOnDisk(options: ReportOptions): ReportResult {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const reads = (options.afterRead ?? []).map((path) => givenFile(path, options));
  return reportProject(openProject([cwd, ...(options.user ? [] : reads)], options), cwd, options, reads);
}
