import { readFileSync } from "node:fs";
import { resolve } from "../../src/files/paths.ts";

export const STUB = resolve("fixtures/mcp/server.mjs");

/** A Codex config. Its model is one that is sent every tool up front. */
export function codexServers(servers: Record<string, Record<string, unknown>>) {
  const toml = (value) =>
    typeof value === "object" && !Array.isArray(value)
      ? `{ ${Object.entries(value).map(([key, text]) => `${key} = ${JSON.stringify(text)}`)} }`
      : JSON.stringify(value);
  const tables = Object.entries(servers).flatMap(([name, entry]) => [
    `[mcp_servers.${name}]`,
    ...Object.entries(entry).map(([key, value]) => `${key} = ${toml(value)}`),
  ]);
  return { ".codex/config.toml": ['model = "gpt-4.1"', ...tables, ""].join("\n") };
}

export const stub = (...args: string[]) => ({ command: process.execPath, args: [STUB, ...args] });

export const lockText = (folder: string) => readFileSync(`${folder}/agent-budget.lock.json`, "utf8");

export const tool = (name: string, description = "Finds a page") => ({
  name,
  description,
  inputSchema: { type: "object" },
});

/** About 120 tokens a tool. */
export const manyTools = (length: number) => ({
  tools: Array.from({ length }, (_, index) => tool(`tool_${index}`, `${index} ${"word ".repeat(99)}`)),
});
