import { basename } from "../../files/paths.ts";
import { type JsonDialect, LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Server } from "../../prompt/server.ts";
import type { AgentContext } from "./agent.ts";
import type { Loaded } from "./loaded.ts";
import { merged } from "./loaded.ts";
import { commonLaunch, serverProblems } from "./mcp.ts";
import { unparsed } from "./problems.ts";
import { rewriting } from "./text-edits.ts";

export interface ServerFile {
  path: string;
  key: "servers" | "mcpServers";
  /** Other tools keep a file at this path too, and may want the other key. */
  isShared?: boolean;
  dialect?: JsonDialect;
  /** The entries may also stand at the top, with no key around them. */
  mayBeBare?: boolean;
}

export const EDITOR_SERVER_SCHEMA = {
  type: "object",
  properties: {
    command: { type: "string" },
    args: { type: "array", items: { type: "string" } },
    env: { type: "object" },
    envFile: { type: "string" },
    url: { type: "string" },
    headers: { type: "object" },
  },
  if: { required: ["url"] },
  else: { required: ["command"] },
};

/** An editor's own variables, `${env:NAME}`, and `${NAME:-default}`. Any other, such as `${input:id}`, stays. */
function expanderOf({ tree }: AgentContext): Server["expand"] {
  return (text, env) => {
    const own = new Map([
      ["workspaceFolder", tree.root],
      ["workspaceFolderBasename", basename(tree.root)],
      ["userHome", env.HOME ?? env.USERPROFILE],
      ["pathSeparator", "/"],
      ["/", "/"],
    ]);
    return text.replace(/\$\{(env:)?(\w+|\/)(?::-([^{}]*))?\}/g, (whole, isEnv, name, fallback) =>
      isEnv ? (env[name] ?? "") : (own.get(name) ?? env[name] ?? fallback ?? whole),
    );
  };
}

function unsupportedIn(entry: ConfigNode): string[] {
  const sentences = [
    entry.get("envFile") && "mcp snapshot does not read envFile. Set its variables in your shell first.",
    JSON.stringify(entry.value).includes("${input:") &&
      "mcp snapshot cannot ask for an input, as the editor does. Take the value from an environment variable.",
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}

function wrongKey(agent: AgentName, written: ConfigNode, key: string): Problem {
  const [name] = written.key;
  const edits = rewriting(written.file, written.place, String(name), key);
  return {
    kind: "ignored-setting",
    agent,
    at: written.place,
    subject: String(name),
    message: (agents) => [`The servers under "${name}" never reach ${agents}`, `In this file the key is "${key}".`],
    remedy: { text: `Rename "${name}" to "${key}".`, edits },
  };
}

/** The servers in an editor's MCP files. Of two with one name, the later file's stands. */
export function readServers(
  agent: AgentName,
  context: AgentContext,
  files: readonly ServerFile[],
  launchOf = commonLaunch,
): Required<Loaded> & { servers: Server[]; entries: Map<string, ConfigNode> } {
  const entries = new Map<string, ConfigNode>();
  const servers = new Map<string, Server>();
  const problems: Problem[] = [];
  const faults: Loaded[] = [];
  for (const { path, key, isShared, mayBeBare, dialect = LENIENT_JSON } of files) {
    const file = context.tree.read(path);
    if (!file?.text.trim()) continue;
    const { node, fault } = parseJson(file, dialect);
    if (fault) faults.push(unparsed(agent, fault, "JSON", "discards"));
    const other = node?.get(key === "servers" ? "mcpServers" : "servers");
    if (other?.entries.length && !node?.get(key) && !isShared) problems.push(wrongKey(agent, other, key));
    const bare = mayBeBare ? node?.entries.filter(([, entry]) => launchOf(entry)) : undefined;
    for (const [name, entry] of node?.get(key)?.entries ?? bare ?? []) {
      problems.push(...serverProblems(agent, entry, (agents) => `is not in the form documented for ${agents}`));
      const launch = launchOf(entry);
      if (launch) entries.set(name, entry);
      const folder = context.tree.root;
      if (launch)
        servers.set(name, {
          name,
          at: entry.place,
          launch,
          folder,
          expand: expanderOf(context),
          unsupported: unsupportedIn(entry),
        });
    }
  }
  return { ...merged([...faults, { problems }]), servers: [...servers.values()], entries };
}
