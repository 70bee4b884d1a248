import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Environment, Launch, Tool, ToolList } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverProblems, serverSource, stringTable } from "../shared/mcp.ts";
import { expandVariables, type GeminiConfig, projectSettingsPath } from "./config.ts";
import { GEMINI, SIZES, TOOL_NAME } from "./data.ts";
import type { Extension } from "./extensions.ts";
import { homeJson } from "./home.ts";
import { headlessWorkflow } from "./workflows.ts";

const STRING = { type: "string" };
const STRINGS = { type: "array", items: STRING };

export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    command: STRING,
    args: STRINGS,
    env: { type: "object" },
    cwd: STRING,
    url: STRING,
    httpUrl: STRING,
    headers: { type: "object" },
    includeTools: STRINGS,
    excludeTools: STRINGS,
  },
  if: { properties: { url: false, httpUrl: false, tcp: false } },
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  then: { properties: { command: STRING }, required: ["command"] },
};

function launchOf(entry: ConfigNode): Launch | undefined {
  const url = entry.get("httpUrl")?.string;
  return url ? { type: "http", url, headers: stringTable(entry.get("headers")) } : commonLaunch(entry);
}

function wireName(server: string, tool: string): string {
  const name = `${server}_${tool}`.replace(/^(?:mcp_)?/, "mcp_").replace(/[^\w.:-]/g, "_");
  const { longest, keptAtEachEnd } = TOOL_NAME;
  return name.length > longest ? `${name.slice(0, keptAtEachEnd)}...${name.slice(-keptAtEachEnd)}` : name;
}

function send(server: string, entry: ConfigNode, { tools: offered, instructions }: ToolList): Sent {
  const [included, excluded] = [entry.get("includeTools")?.strings, entry.get("excludeTools")?.strings];
  const isIncluded = ({ name }: Tool): boolean => included?.some((each) => each.split("(")[0] === name) ?? true;
  const tools = offered.filter((tool) => isIncluded(tool) && !excluded?.includes(tool.name));
  const definitions = tools.map(({ name, description = "", inputSchema }) =>
    JSON.stringify({ name: wireName(server, name), description, parametersJsonSchema: inputSchema }),
  );
  return {
    text: definitions.join(",") + (instructions ?? ""),
    wrapperTokens: tools.length * SIZES.toolProperty + (instructions ? SIZES.serverInstructions : 0),
    toolsNamed: tools.length,
    toolsDescribed: tools.filter(({ description }) => description).length,
  };
}

function withheldProblem(name: string, entry: ConfigNode, workflow: string): Problem {
  return {
    kind: "ignored-setting",
    agent: GEMINI,
    at: entry.place,
    subject: name,
    message: (agents) => [
      `The tools of the MCP server "${name}" are left out of the headless run of ${agents} in ${workflow}`,
    ],
    remedy: {
      text: 'To use them there without confirmation, name the server in mcp.allowed or give it "trust": true.',
    },
    maxSeverity: "info",
  };
}

const UNSUPPORTED = [
  "mcp snapshot does not read .env files. If the server needs one, set its variables in your shell.",
];

export function loadServers(context: AgentContext, config: GeminiConfig, extensions: Extension[]): Loaded {
  // An entry replaces a lower one of its name whole.
  const holders = config.isTrusted ? [...extensions.map(({ manifest }) => manifest), ...config.layers] : [];
  const entries = new Map(holders.flatMap((holder) => holder.get("mcpServers")?.entries ?? []));
  const allowed = config.get("mcp", "allowed")?.strings ?? [];
  const excluded = config.gather("mcp", "excluded");
  const switches = homeJson(context, "mcp-server-enablement.json");
  const sources: Source[] = [];
  const problems: Problem[] = [];
  for (const [name, entry] of entries) {
    if (excluded.includes(name) || (allowed.length && !allowed.includes(name))) continue;
    if (switches?.get(name.toLowerCase(), "enabled")?.boolean === false) continue;
    problems.push(...serverProblems(GEMINI, entry, (agents) => `is not valid for ${agents}`));
    const launch = launchOf(entry);
    if (!launch) continue;
    const extension = extensions.find(({ manifest }) => manifest.file === entry.file);
    const isApproved = (!extension && entry.get("trust")?.boolean) || allowed.includes(name);
    const isSent = isApproved || context.mode !== "headless";
    const isInCi = !isApproved && entry.file.path === projectSettingsPath(context.tree.root);
    const workflow = isInCi ? headlessWorkflow(context.tree) : undefined;
    if (workflow) problems.push(withheldProblem(name, entry, context.tree.show(workflow)));
    const extensionPath = extension?.folder;
    const expand = (text: string, env: Environment): string =>
      extensionPath
        ? expandVariables(text.replace(/\$\{(?:\/|pathSeparator)\}/g, "/"), {
            ...env,
            extensionPath,
            workspacePath: config.cwd,
          })
        : expandVariables(text, env);
    const server = {
      name,
      at: entry.place,
      launch,
      folder: config.cwd,
      expand,
      isWithheld: !isSent,
      unsupported: UNSUPPORTED,
    };
    const howToTrim = "List the tools that you use in the server's includeTools.";
    const source = serverSource(context, { ...server, delivery: isSent ? "eager" : "none", howToTrim }, (list) =>
      isSent ? send(name, entry, list) : { text: "" },
    );
    sources.push(extension ? { ...source, plugin: extension.plugin } : source);
  }
  return { sources, problems };
}
