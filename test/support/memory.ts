import { lintSession } from "../../src/commands/lint.ts";
import { reportSession } from "../../src/commands/report.ts";
import type { ModelOptions } from "../../src/engine/model.ts";
import { Session } from "../../src/engine/session.ts";
import { FileTree } from "../../src/files/file-tree.ts";
import { type MemoryEntry, MemoryStore } from "../../src/files/memory-store.ts";
import { resolveWritten } from "../../src/files/paths.ts";
import type { ToolList } from "../../src/prompt/server.ts";
import { publicResult } from "../../src/reporters/json.ts";

export const ROOT = "/repo";
const HOME = "/home/me";

/** By path from the root, or from `~/`. An object that is no link or folder is saved as JSON. */
export type Files = Record<string, MemoryEntry | object>;

export interface Options extends ModelOptions {
  /** Our own config. */
  config?: object;
  user?: boolean;
  env?: Record<string, string>;
  /** Saved tool lists by server name, in place of a lock file. */
  tools?: Record<string, ToolList>;
  git?: boolean;
  /** On how many of the last days each file changed, in place of git's history. */
  changed?: Record<string, number>;
  paths?: string[];
  strict?: boolean;
  all?: boolean;
  /** The files as they were at the base of the change. */
  before?: Files;
  cwd?: string;
  reads?: string[];
}

export const absolute = (path: string) => resolveWritten(path, ROOT, HOME);

function entryOf(content: Files[string]) {
  const isEntry = typeof content === "string" || Buffer.isBuffer(content) || "link" in content || "folder" in content;
  return isEntry ? content : JSON.stringify(content, null, 2);
}

export function sessionOf(files: Files, options: Options = {}) {
  const { config, user, env = {}, git = true, changed = {}, tools, paths = [], agents, model, mode } = options;
  const all = {
    [git ? ".git" : "."]: { folder: true },
    ...files,
    ...(config && { "agent-budget.config.json": config }),
  };
  const store = new MemoryStore(Object.entries(all).map(([path, content]) => [absolute(path), entryOf(content)]));
  const tree = new FileTree(store, { root: ROOT, home: user ? HOME : undefined });
  const history = (paths, _, leastDays) =>
    new Map(paths.map((path) => [path, changed[tree.show(path)]]).filter(([, days]) => days >= leastDays));
  const toolsOf = tools && (({ name }) => tools[name]);
  return new Session({ tree, env, history, toolsOf, paths: paths.map(absolute), agents, model, mode });
}

/** What the reporters are given. */
export function linted(files: Files, options: Options = {}) {
  const { before, strict } = options;
  const base = before && { ref: "main", commit: "0".repeat(40), tree: sessionOf(before, options).tree };
  return lintSession(sessionOf(files, options), { strict, base });
}

/** What `lint --format json` prints. */
export function lint(files: Files, options: Options = {}) {
  return publicResult(linted(files, options));
}

export function report(files: Files, options: Options = {}) {
  return reportSession(sessionOf(files, options), absolute(options.cwd ?? "."), options, options.reads?.map(absolute));
}

/** Each finding as "path:line severity rule". */
export function briefly(files: Files, options?: Options) {
  return lint(files, options).findings.map(({ path, line, severity, rule }) => `${path}:${line} ${severity} ${rule}`);
}
