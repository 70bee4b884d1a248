export { Database } from "node-sqlite3-wasm";
export { bytesRead } from "./sqlite-files.ts";
