import { sum } from "../base/collections.ts";
import { resolve } from "../files/paths.ts";
import type { SearchedAgent } from "../findings/usage-result.ts";
import { type Assignment, assignReaders } from "./assign-readers.ts";
import type { Log, LogSearch } from "./log.ts";
import { READERS } from "./readers/index.ts";
import { sizeOf } from "./walk.ts";

export const LOGGED_AGENTS = READERS.map(({ agent }) => agent);

export interface ReadOptions {
  /** The absolute paths of logs, or of folders of them, to read in place of the agents' own. */
  files?: readonly string[];
  /** Only these agents' logs. */
  agents?: readonly string[];
  /** Called with the bytes read so far, and the bytes of all the logs. */
  onProgress?: (read: number, total: number) => void;
}

export interface AllLogs extends Log {
  searched: Omit<SearchedAgent, "name">[];
}

/** The logs of all agents, one agent's after another's. */
export async function readLogs(search: LogSearch, options: ReadOptions = {}): Promise<AllLogs> {
  const { files = [], agents = [], onProgress } = options;
  const readers = READERS.filter(({ agent }) => agents.length === 0 || agents.includes(agent));
  const { paths, skipped }: Assignment = files.length
    ? assignReaders(files)
    : { paths: new Map(readers.map((reader) => [reader, reader.find(search)])), skipped: [] };
  const total = onProgress ? sum(readers, (reader) => sum(paths.get(reader) ?? [], sizeOf)) : 0;
  let bytesRead = 0;
  const onRead = (bytes: number): void => {
    bytesRead += bytes;
    onProgress?.(Math.min(bytesRead, total), total);
  };

  const all: AllLogs = { requests: [], uses: [], skipped, searched: [] };
  for (const reader of readers) {
    const own = paths.get(reader) ?? [];
    const folders = files.length ? [] : (reader.folders?.(search) ?? []).map((folder) => resolve(folder));
    if (own.length + folders.length === 0) continue;
    const log = own.length ? await reader.read(own, onRead) : { requests: [], uses: [], skipped: [] };
    // There may be too many to spread into a call.
    for (const request of log.requests) all.requests.push(request);
    for (const use of log.uses) all.uses.push(use);
    for (const each of log.skipped) all.skipped.push(each);
    const { agent, omits } = reader;
    all.searched.push({ agent, folders, files: own.length, requests: log.requests.length, omits: [...omits] });
  }
  for (const [{ agent }, own] of paths) {
    if (agents.length === 0 || agents.includes(agent)) continue;
    for (const path of own) all.skipped.push({ agent, path, reason: `--agent leaves out ${agent}` });
  }
  return all;
}
