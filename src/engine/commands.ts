import type { DetailedLintResult, ReportResult } from "../findings/result.ts";
import { lintProject } from "./lint.ts";
import type { ModelOptions } from "./model.ts";
import { givenFile, givenFolder, givenPath, openProject, type ProjectOptions } from "./project.ts";
import { reportProject } from "./report.ts";

export interface LintOptions extends ProjectOptions, Omit<ModelOptions, "mode"> {
  /** Keep only the findings for these files and folders. */
  paths?: readonly string[];
}

export interface ReportOptions extends ProjectOptions, ModelOptions {
  /** The folder in which the agents start. */
  dir?: string;
  /** Files that the agents have read, in order. */
  afterRead?: readonly string[];
}

export function lintOnDisk(options: LintOptions): DetailedLintResult {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  return lintProject(openProject(paths, options), paths, options);
}

export function reportOnDisk(options: ReportOptions): ReportResult {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const reads = (options.afterRead ?? []).map((path) => givenFile(path, options));
  return reportProject(openProject([cwd, ...(options.user ? [] : reads)], options), cwd, options, reads);
}
