import { statSync } from "node:fs";
import { UsageError } from "../base/usage-error.ts";
import { modelInstalls } from "../engine/installs.ts";
import { givenFile, givenFolder, givenPath, type OpenOptions, openSession } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import { isWithin } from "../files/paths.ts";
import type { ReportResult } from "../findings/result.ts";
import { redactAll } from "../parse/secrets.ts";
import { detailPrompt } from "./describe.ts";
import { summarizePlugins } from "./describe-plugins.ts";
import { detailServers } from "./describe-servers.ts";
import { reportManifest, reportServer } from "./report-server.ts";

/** What each agent sends when it is started in `cwd` and has read these files. Paths are absolute. */
export function reportSession(
  session: Session,
  cwd: string,
  { all = false, sections }: Pick<ReportOptions, "all" | "sections">,
  reads?: readonly string[],
): ReportResult {
  const { tree } = session;
  const { prompts } = session.model({ folders: [cwd], everywhere: all, reads });
  const installs = modelInstalls(session, [cwd], prompts).installs.filter(({ plugin }) => isWithin(plugin.root, cwd));
  const plugins = summarizePlugins(session, installs);
  const pluginPrompts = plugins.length === 1 ? installs.map(({ prompt }) => prompt) : [];
  return redactAll({
    schemaVersion: 1,
    root: tree.root,
    prompts: prompts.map((prompt) => detailPrompt(session, prompt, sections)),
    plugins,
    pluginPrompts: pluginPrompts.map((prompt) => detailPrompt(session, prompt, sections)),
    servers: detailServers(session, [...prompts, ...pluginPrompts]),
  });
}

export interface ReportOptions extends OpenOptions {
  /** The folder in which the agents start, or a saved MCP tool list or manifest. */
  dir?: string;
  /** Report only on the configured MCP server with this name. */
  server?: string;
  /** Files that the agents have read, in order. */
  afterRead?: readonly string[];
  /** Start them in the root and in every folder with an instruction file as well. */
  all?: boolean;
  /** Give each file's sections too. */
  sections?: boolean;
}

/** Opens what a report is about, and hands it to `make`: `reportSession`, or another view of the same. */
export function withReportSession<Result>(
  options: ReportOptions,
  make: (session: Session, cwd: string, options: ReportOptions, reads: readonly string[]) => Result,
): Result {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const reads = (options.afterRead ?? []).map((path) => givenFile(path, options));
  return make(openSession([cwd, ...(options.user ? [] : reads)], options), cwd, options, reads);
}

/** The absolute path of the file that a report is about, where `dir` names a file. */
export function reportedFile(options: ReportOptions): string | undefined {
  const path = options.dir === undefined ? undefined : givenPath(options.dir, options);
  return path && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : undefined;
}

export function reportOnDisk(options: ReportOptions): ReportResult {
  const { server } = options;
  const file = reportedFile(options);
  if (file && server !== undefined) throw new UsageError("Give either a file or --server, not both.");
  if (file) return reportManifest(openSession([file], options), file);
  return withReportSession(
    options,
    server === undefined ? reportSession : (session, cwd) => reportServer(session, cwd, server),
  );
}
