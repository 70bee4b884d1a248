// Parsing is most of the work on large logs, so a second thread takes a share of the files.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtPath } from "../base/built.ts";
import { sum } from "../base/collections.ts";
import { sizeOf } from "./walk.ts";

/** Less than this is read before a thread has warmed up. */
export const LEAST_SHARED_BYTES = 32e6;
const WORKER_YOUNG_MEGABYTES = 12;

/** Reads one file without regard to any other. Its result must be plain data, which can pass between threads. */
export type Scan<Result> = (path: string, onRead: (bytes: number) => void, agent: string) => Result;

export interface Job {
  /** The name under which the worker knows the scan. */
  scan: string;
  agent: string;
  files: readonly { path: string; index: number }[];
  /** In shared memory: how many files have been taken, and the bytes that the worker has read. */
  taken: Int32Array;
  workerBytes: BigInt64Array;
}

/** The files that no other thread has taken first. */
export function* untaken({ files, taken }: Job): Generator<Job["files"][number]> {
  for (let file = files[Atomics.add(taken, 0, 1)]; file; file = files[Atomics.add(taken, 0, 1)]) yield file;
}

/** Each file's result, in the order of the paths. */
export async function scanFiles<Result>(
  { name, scan }: { name: string; scan: Scan<Result> },
  paths: readonly string[],
  onRead: (bytes: number) => void,
  agent: string,
): Promise<Result[]> {
  const files = paths.map((path, index) => ({ path, index, size: sizeOf(path) }));
  if (files.length < 2 || availableParallelism() < 2 || sum(files, ({ size }) => size) < LEAST_SHARED_BYTES)
    return paths.map((path) => scan(path, onRead, agent));

  const job: Job = {
    scan: name,
    agent,
    // With the largest first, both threads end at about the same time.
    files: files.sort((a, b) => b.size - a.size),
    taken: new Int32Array(new SharedArrayBuffer(4)),
    workerBytes: new BigInt64Array(new SharedArrayBuffer(8)),
  };
  const results = new Array<Result>(paths.length);
  const onAnyRead = (bytes: number): void => onRead(bytes + Number(Atomics.exchange(job.workerBytes, 0, 0n)));
  const worker = new Worker(builtPath("log-worker.js"), {
    workerData: job,
    // The flags of a program that uses us as a library need not suit a worker.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: WORKER_YOUNG_MEGABYTES },
  });
  worker.on("message", ([index, result]: [number, Result]) => {
    results[index] = result;
    onAnyRead(0);
  });
  const ended = new Promise((resolve, reject) => worker.on("error", reject).on("exit", resolve));
  const scanOwn = async (): Promise<void> => {
    for (const { path, index } of untaken(job)) {
      results[index] = scan(path, onAnyRead, agent);
      // Takes in the worker's results while it is still busy.
      await new Promise(setImmediate);
    }
  };
  await Promise.all([ended, scanOwn()]);
  return results;
}
