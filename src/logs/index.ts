// What `dist/lib/logs.cjs` holds. Other folders reach it through `logLibrary`, so that no other command loads it.
export { explainLog } from "./explain.ts";
export { LOGGED_AGENTS, readLogs } from "./read.ts";
export { readTable } from "./sqlite.ts";
export { measureWorkloads } from "./workload.ts";
