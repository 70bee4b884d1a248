import { lazyLibrary } from "../base/built.ts";
import { resolve } from "../files/paths.ts";
import { validatorOf } from "../manifests/validate.ts";
import { mapStrings } from "../parse/secrets.ts";
import type { Environment, Launch, Server, ToolList } from "../prompt/server.ts";
import type * as McpClient from "./client.ts";
import { scrubberFor } from "./scrub.ts";

const mcpClient = lazyLibrary<typeof McpClient>("mcp-client");
const LOG_LINES = 5;

/** A failure is the end of a sentence, and `log` the last lines of the server's stderr. Neither holds a secret. */
export type Listing = { list: ToolList; failure?: undefined } | { list?: undefined; failure: string; log: string[] };

type Reachable = Pick<Server, "launch" | "folder" | "expand">;

function filledIn({ launch, folder, expand }: Reachable, env: Environment): Launch {
  const fill = (text: string): string => expand?.(text, env) ?? text;
  const fillAll = (table: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, fill(value)]));
  if (launch.type !== "stdio") return { type: launch.type, url: fill(launch.url), headers: fillAll(launch.headers) };
  const cwd = resolve(folder, fill(launch.cwd ?? "."));
  return { type: "stdio", command: fill(launch.command), args: launch.args.map(fill), env: fillAll(launch.env), cwd };
}

/** Starts a server or connects to it, and gives what it offers. */
export async function listTools(server: Reachable, env: Environment, seconds: number): Promise<Listing> {
  const launch = filledIn(server, env);
  const scrub = scrubberFor(launch, env);
  const answer = await mcpClient().askServer(launch, env, seconds);
  if (answer.failure !== undefined) {
    const lines = scrub(answer.log ?? "").split(/\r?\n/);
    // A stack trace would push out the line that names the cause.
    const log = lines.filter((line) => line.trim() && !/^\s+at /.test(line)).slice(-LOG_LINES);
    return { failure: scrub(answer.failure), log };
  }
  const { tools, instructions, hasResources } = answer;
  const list: unknown = mapStrings({ instructions, hasResources: hasResources || undefined, tools }, scrub);
  const isUsable = validatorOf<ToolList>("usable-list");
  if (isUsable(list)) return { list };
  const [fault] = isUsable.errors ?? [];
  return { failure: `its list is malformed: ${fault?.instancePath} ${fault?.message}`, log: [] };
}
