import { compareText } from "../../base/collections.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Environment, Launch, Tool, ToolList } from "../../prompt/server.ts";
import { type Sent, serverSource, stringTable } from "../shared/mcp.ts";
import type { ActiveAgent } from "./active-agent.ts";
import { ignored } from "./config-checks.ts";
import { TOOLSETS } from "./data.ts";
import { fill } from "./placeholders.ts";
import { toolsetOf } from "./tools.ts";

const safeName = (name: string): string => name.replace(/[^\w-]/g, "_");

function launchOf(entry: ConfigNode): Launch | undefined {
  const [type, url] = [entry.get("type")?.string, entry.get("url")?.string];
  const [command, ...args] = entry.get("command")?.strings ?? [];
  if (type === "remote" && url) return { type: "http", url, headers: stringTable(entry.get("headers")) };
  if (type !== "local" || !command) return undefined;
  return { type: "stdio", command, args, env: stringTable(entry.get("environment")), cwd: entry.get("cwd")?.string };
}

function definitionOf({ model }: ActiveAgent, { name, description = "", inputSchema }: Tool): object {
  const schema = {
    ...inputSchema,
    type: "object",
    properties: inputSchema?.properties ?? {},
    additionalProperties: false,
  };
  const toolset = toolsetOf(model);
  if (toolset === TOOLSETS.claude) return { name, description, input_schema: schema, eager_input_streaming: true };
  if (toolset === TOOLSETS.anthropic) return { name, description, input_schema: schema };
  if (toolset === TOOLSETS.gemini)
    return { name, description, parameters: { ...schema, additionalProperties: undefined } };
  return { type: "function", name, description, parameters: schema, strict: false };
}

function send(active: ActiveAgent, server: string, list: ToolList): Sent {
  const tools = list.tools
    .map((tool) => ({ ...tool, name: `${safeName(server)}_${safeName(tool.name)}` }))
    .filter(({ name }) => active.permissions.offers(name));
  const definitions = tools.map((tool) => JSON.stringify(definitionOf(active, tool))).join(",");
  const instructions = tools.length > 0 || list.tools.length === 0 ? list.instructions?.trim() : undefined;
  const notes = instructions
    ? `\n  <server name="${server}">\n${instructions.replace(/^/gm, "    ")}\n  </server>`
    : "";
  const toolsDescribed = tools.filter(({ description }) => description).length;
  return { text: definitions + notes, toolsNamed: tools.length, toolsDescribed };
}

const entriesOf = ({ config }: ActiveAgent): [string, ConfigNode][] =>
  (config.root.get("mcp")?.entries ?? []).filter(([, entry]) => entry.get("enabled")?.boolean !== false);

/** Every tool that no rule denies is sent whole. */
export function serverSources(active: ActiveAgent): Source[] {
  const { context } = active.config;
  const { tree } = context;
  return entriesOf(active)
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([name, entry]) => {
      const launch = launchOf(entry);
      if (!launch) return [];
      const { file } = entry.get(launch.type === "stdio" ? "command" : "url") ?? entry;
      const expand = (text: string, env: Environment): string => fill(tree, file, text, env);
      const howToTrim = `Under "permission", set "${safeName(name)}_*" to "deny" and then allow the tools that you use; "ask" still sends a tool.`;
      const server = {
        name,
        at: entry.place,
        launch,
        folder: tree.root,
        expand,
        delivery: "eager",
        howToTrim,
      } as const;
      return [serverSource(context, server, (list) => send(active, name, list))];
    });
}

/** With `enabled`, a malformed entry passes for a bare switch and starts nothing. */
export function unstartedServers(active: ActiveAgent): Problem[] {
  return entriesOf(active)
    .filter(([, entry]) => entry.get("enabled") && (entry.get("command") ?? entry.get("url")) && !launchOf(entry))
    .map(([, entry]) =>
      ignored(
        entry,
        "The server is not started.",
        'Give it "type": "local" with "command" as a list, or "type": "remote" with "url".',
      ),
    );
}
