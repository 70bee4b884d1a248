import { Policy } from "../config/policy.ts";
import type { ReportResult } from "../findings/result.ts";
import { detailPrompt } from "./describe.ts";
import { type ModelOptions, modelAgents } from "./model.ts";
import { givenFile, givenFolder, openProject, type Project, type ProjectOptions } from "./project.ts";

/** What each agent sends when it is started in `cwd` and has read these files. Paths are absolute. */
export function reportProject(
  project: Project,
  cwd: string,
  options: ModelOptions & Pick<ReportOptions, "all" | "sections">,
  reads?: readonly string[],
): ReportResult {
  const { tree, config } = project;
  const { prompts } = modelAgents(project, new Policy(tree, config), options, {
    folders: [cwd],
    everywhere: options.all ?? false,
    reads,
  });
  return {
    schemaVersion: 1,
    root: tree.root,
    prompts: prompts.map((prompt) => detailPrompt(tree, prompt, options.sections)),
  };
}

export interface ReportOptions extends ProjectOptions, ModelOptions {
  /** The folder in which the agents start. */
  dir?: string;
  /** Files that the agents have read, in order. */
  afterRead?: readonly string[];
  /** Start them in the root and in every folder with an instruction file as well. */
  all?: boolean;
  /** Give each file's sections too. */
  sections?: boolean;
}

/** Opens what a report is about, and hands it to `make`: `reportProject`, or another view of the same. */
export function onDisk<Result>(
  options: ReportOptions,
  make: (project: Project, cwd: string, options: ReportOptions, reads: readonly string[]) => Result,
): Result {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const reads = (options.afterRead ?? []).map((path) => givenFile(path, options));
  return make(openProject([cwd, ...(options.user ? [] : reads)], options), cwd, options, reads);
}

export function reportOnDisk(options: ReportOptions): ReportResult {
  return onDisk(options, reportProject);
}
