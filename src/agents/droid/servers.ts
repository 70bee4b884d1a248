import type { ConfigNode } from "../../parse/node.ts";
import type { ToolList } from "../../prompt/server.ts";
import type { Servers } from "../declared/declaration.ts";
import type { Sent } from "../shared/mcp.ts";
import { DIALECT } from "./config.ts";
import { SERVER_SCHEMA } from "./data.ts";

const LONGEST_PREFIX = 32;

function send({ tools }: ToolList, entry: ConfigNode): Sent {
  const prefix = (String(entry.key.at(-1)).match(/\w+/g) ?? []).join("-").slice(0, LONGEST_PREFIX);
  const [only = [], never = []] = ["enabledTools", "disabledTools"].map((key) => entry.get(key)?.strings);
  const has = (list: string[], name: string): boolean => list.includes(name) || list.includes(`${prefix}___${name}`);
  const offered = tools.filter(({ name }) => (only.length === 0 || has(only, name)) && !has(never, name));
  return { text: offered.map(({ name }) => `${prefix}___${name}\n`).join(""), toolsNamed: offered.length };
}

export const SERVERS: Servers = {
  files: [
    { in: "home", path: ".factory/mcp.json" },
    { in: "git-root-to-cwd", path: ".factory/mcp.json" },
  ],
  dialect: DIALECT,
  schema: SERVER_SCHEMA,
  delivery: (entry) => (entry.get("disabled")?.value ? undefined : "names"),
  send,
  howToTrim: "Name the tools that you need under enabledTools in its entry.",
};
