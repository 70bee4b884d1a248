import { lazyLibrary } from "../base/built.ts";
import { quote } from "../base/words.ts";
import { resolve } from "../files/paths.ts";
import { validatorOf } from "../manifests/validate.ts";
import { mapStrings } from "../parse/secrets.ts";
import type { Environment, Launch, Server, ToolList } from "../prompt/server.ts";
import type * as McpClient from "./client.ts";
import { listScrubber, logScrubber } from "./scrub.ts";

const mcpClient = lazyLibrary<typeof McpClient>("mcp-client");
const LOG_LINES = 5;

/** A failure is the end of a sentence, and `log` the last lines of the server's stderr, then any hints. Neither holds a secret. */
export type Listing = { list: ToolList; failure?: undefined } | { list?: undefined; failure: string; log: string[] };

type Reachable = Pick<Server, "launch" | "folder" | "expand" | "settingsEnv" | "processEnv" | "unsupported">;

function filledIn({ launch, folder, expand }: Reachable, env: Environment): Launch {
  const fill = (text: string): string => expand?.(text, env) ?? text;
  const fillAll = (table: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, fill(value)]));
  if (launch.type !== "stdio") return { type: launch.type, url: fill(launch.url), headers: fillAll(launch.headers) };
  const cwd = resolve(folder, fill(launch.cwd ?? "."));
  return { type: "stdio", command: fill(launch.command), args: launch.args.map(fill), env: fillAll(launch.env), cwd };
}

/** Starts a server or connects to it, and gives what it offers. */
export async function listTools(server: Reachable, shell: Environment, seconds: number): Promise<Listing> {
  const env = { ...shell, ...server.settingsEnv };
  const launch = filledIn(server, env);
  if (launch.type !== "stdio" && /^wss?:/i.test(launch.url)) {
    return { failure: "it uses WebSocket, which mcp snapshot does not support", log: [] };
  }
  const answer = await mcpClient().askServer(launch, { ...env, ...server.processEnv }, seconds);
  if (answer.failure !== undefined) {
    const scrub = logScrubber(launch, env);
    const lines = scrub(answer.log ?? "").split(/\r?\n/);
    // A stack trace would push out the line that names the cause.
    const log = lines.filter((line) => line.trim() && !/^\s+at /.test(line)).slice(-LOG_LINES);
    if (answer.stray) {
      const stray = quote(scrub(answer.stray), 120);
      log.push(`It wrote ${stray} to stdout, which is only for MCP messages. Other output belongs on stderr.`);
    }
    return { failure: scrub(answer.failure), log: [...log, ...(server.unsupported ?? [])] };
  }
  const { tools, instructions, hasResources } = answer;
  const list: unknown = mapStrings(
    { instructions, hasResources: hasResources || undefined, tools },
    listScrubber(launch, env),
  );
  const isUsable = validatorOf<ToolList>("usable-list");
  if (isUsable(list)) return { list };
  const [fault] = isUsable.errors ?? [];
  return { failure: `its list is malformed: ${fault?.instancePath} ${fault?.message}`, log: [] };
}
