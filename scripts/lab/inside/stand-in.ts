import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { protocolAt, type ToolCall } from "./protocols.ts";
import type { Request } from "./request.ts";

const PORT = 8900;

// The sandbox's Node has zstd; the oldest that we support, whose types we use, does not.
const { zstdDecompressSync } = zlib as unknown as { zstdDecompressSync: (bytes: Buffer) => Buffer };
const DECODERS: Record<string, (bytes: Buffer) => Buffer> = { zstd: zstdDecompressSync, gzip: zlib.gunzipSync };

/** A stand-in for a model's API on the sandbox's loopback. It keeps each request and answers with `nextCall`. */
export async function startStandIn(
  nextCall: (request: Request) => ToolCall | undefined,
): Promise<{ baseUrl: string; requests: Request[] }> {
  const requests: Request[] = [];
  const server = createServer(async (incoming, response) => {
    const { url = "", method, headers } = incoming;
    const bytes = await buffer(incoming);
    const protocol = method === "POST" && protocolAt(url);
    if (!protocol) return void response.writeHead(404).end("{}");
    const request = { url, body: JSON.parse(String(DECODERS[headers["content-encoding"] ?? ""]?.(bytes) ?? bytes)) };
    requests.push(request);
    const answer = protocol(request, nextCall(request), requests.length);
    const isStream = typeof answer === "string";
    response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" });
    response.end(isStream ? answer : JSON.stringify(answer));
  });
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return { baseUrl: `http://127.0.0.1:${PORT}`, requests };
}
