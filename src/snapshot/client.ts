// Bundled on its own, with the MCP client, as the lazy library "mcp-client".
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import {
  Client,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  type StandardSchemaV1,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import manifest from "../../package.json" with { type: "json" };
import { count } from "../base/words.ts";
import type { Environment, Launch } from "../prompt/server.ts";
import { ProcessTransport } from "./process-transport.ts";

const MOST_PAGES = 100;

/** What a server said, not yet checked; or why it said nothing, as the end of a sentence. */
export type Answer =
  | { tools: unknown[]; instructions?: string; hasResources: boolean; failure?: undefined }
  | { failure: string; log?: string; stray?: string; isRefusal?: boolean; wasConnected?: boolean };

interface Page {
  tools?: unknown;
  nextCursor?: unknown;
}

/** The client's own schema would reorder keys and drop unknown ones, which changes the count. */
const AS_SENT: StandardSchemaV1<unknown, Page> = {
  "~standard": { version: 1, vendor: manifest.name, validate: (value: unknown) => ({ value: value as Page }) },
};

function transportFor(launch: Launch, env: Environment): Transport {
  if (launch.type === "stdio") return new ProcessTransport(launch, env);
  const Remote = launch.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Remote(new URL(launch.url), { requestInit: { headers: launch.headers } });
}

async function allTools(client: Client, timeout: number): Promise<unknown[]> {
  const pages: unknown[][] = [];
  let params = {};
  while (pages.length < MOST_PAGES) {
    const { tools, nextCursor } = await client.request({ method: "tools/list", params }, AS_SENT, { timeout });
    if (!Array.isArray(tools)) throw new Error("its answer has no list of tools");
    pages.push(tools);
    if (typeof nextCursor !== "string") return pages.flat();
    params = { cursor: nextCursor };
  }
  throw new Error(`its list had not ended after ${MOST_PAGES} pages`);
}

async function offerOf(client: Client, transport: Transport, timeout: number): Promise<Answer> {
  const offers = client.getServerCapabilities();
  const tools = offers?.tools ? await allTools(client, timeout) : [];
  if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
  return { tools, instructions: client.getInstructions(), hasResources: Boolean(offers?.resources) };
}

function failureOf(error: NodeJS.ErrnoException, transport?: Transport): Extract<Answer, { failure: string }> {
  if (error instanceof SdkHttpError) {
    const hint = [401, 403].includes(error.status) ? "; it needs a valid credential in a header" : "";
    return { failure: `it answered HTTP ${error.status}${hint}`, isRefusal: [400, 404, 405].includes(error.status) };
  }
  if (error instanceof ProtocolError) return { failure: `it answered: ${error.message}`, isRefusal: true };
  if (!(transport instanceof ProcessTransport)) {
    const { code } = (error.cause ?? {}) as NodeJS.ErrnoException;
    return { failure: code ? `it cannot be reached (${code})` : error.message };
  }
  if (error.code === "ENOENT") return { failure: "its command or folder does not exist" };
  const { ending, log, stray } = transport;
  const how = typeof ending === "number" ? `exit code ${ending}` : ending;
  return { failure: how ? `it ended with ${how}` : error.message, log, stray };
}

type Attempt = [launch: Launch, mode: "legacy" | "auto"];

/** It offers roots, as Claude Code does, since some servers list more tools for such a client. */
function clientFor([launch, mode]: Attempt): Client {
  const options = { capabilities: { roots: {} }, versionNegotiation: { mode } };
  const client = new Client({ name: manifest.name, version: manifest.version }, options);
  // A remote server has no use for a path on this machine.
  const roots = launch.type === "stdio" ? [{ uri: pathToFileURL(launch.cwd ?? ".").href }] : [];
  client.setRequestHandler("roots/list", () => ({ roots }));
  return client;
}

async function attempt([launch, mode]: Attempt, env: Environment, seconds: number): Promise<Answer> {
  const client = clientFor([launch, mode]);
  const deadline = once(AbortSignal.timeout(seconds * 1000), "abort").then(() => {
    throw new Error(`it gave no list within ${count(seconds, "second")} (see --timeout)`);
  });
  deadline.catch(() => {});
  let transport: Transport | undefined;
  let wasConnected = false;
  try {
    transport = transportFor(launch, env);
    // The client's limit on each request is set later than ours on the whole exchange.
    const timeout = (seconds + 1) * 1000;
    await Promise.race([client.connect(transport, { timeout }), deadline]);
    wasConnected = true;
    return await Promise.race([offerOf(client, transport, timeout), deadline]);
  } catch (error) {
    return { ...failureOf(error as Error, transport), wasConnected };
  } finally {
    await transport?.close();
  }
}

/**
 * Asks a server for its tools. `initialize` goes first, since some older servers end on any other opening. One that
 * refuses it is asked again in the revisions without a handshake, and then over the older HTTP transport.
 * An attempt that connects has found the right protocol, so its failure is the one to report.
 */
export async function askServer(launch: Launch, env: Environment, seconds: number): Promise<Answer> {
  const first = await attempt([launch, "legacy"], env, seconds);
  if (first.failure === undefined || first.wasConnected || !first.isRefusal) return first;
  const others: Attempt[] = [[launch, "auto"]];
  if (launch.type === "http") others.push([{ ...launch, type: "sse" }, "legacy"]);
  for (const other of others) {
    const answer = await attempt(other, env, seconds);
    if (answer.failure === undefined || answer.wasConnected) return answer;
  }
  return first;
}
