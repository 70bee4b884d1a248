// The second thread of `scanFiles`.
import { parentPort, workerData } from "node:worker_threads";
import { type Job, untaken } from "./parallel.ts";
import { TRANSCRIPTS } from "./readers/claude-code.ts";
import { ROLLOUTS } from "./readers/codex.ts";

const job: Job = workerData;
const onRead = (bytes: number): unknown => Atomics.add(job.workerBytes, 0, BigInt(bytes));
for (const { scan } of [TRANSCRIPTS, ROLLOUTS].filter(({ name }) => name === job.scan))
  for (const { path, index } of untaken(job)) parentPort?.postMessage([index, scan(path, onRead, job.agent)]);
