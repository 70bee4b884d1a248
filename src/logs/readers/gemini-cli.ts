import { basename, dirname, join } from "node:path";
import { cached } from "../../base/collections.ts";
import { readRows } from "../json-rows.ts";
import type { Log, LoggedRequest, LogReader, LogSearch, Use } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { asRow, asRows, asText, asTime, type Row, UNKNOWN_MODEL } from "../row.ts";
import { BAD_USAGE, NO_USAGE, strayUsage, totalOf } from "../token-counts.ts";
import { filesBelow, namesIn } from "../walk.ts";
import { projectOf, storeOf } from "./gemini-cli-project.ts";
import { requestOf } from "./request.ts";
import { googleTokens } from "./wire-usage.ts";

const AGENT = "gemini-cli";
const TOOL_RESULT = /^\{"id":"[^"]*","timestamp":"[^"]*","type":"user","content":\[\{"functionResponse"/;

function usedBy(call: Row): Pick<Use, "kind" | "name" | "tool"> | undefined {
  const [name = "", args] = [asText(call.name), asRow(call.args)];
  if (name === "activate_skill" && asText(args.name)) return { kind: "skill", name: asText(args.name) };
  if (asText(args.agent_name) && (name === "invoke_agent" || name === "delegate_to_agent"))
    return { kind: "subagent", name: asText(args.agent_name) };
  const [, tool, server] = /^(\S+) \((.+) MCP Server\)$/.exec(asText(call.displayName) ?? "") ?? [];
  if (server) return { kind: "mcp", name: server, tool };
  return name.startsWith("mcp_") ? { kind: "mcp", tool: name.slice("mcp_".length) } : undefined;
}

function isSummary({ content }: Row): boolean {
  return /^\s*<state_snapshot>/.test(asText(content) ?? asText(asRows(content)[0]?.text) ?? "");
}

/** Takes the files one by one. A message is written again as its tool calls change, and may be in an older file too. */
class Chats {
  readonly requests = new Map<unknown, LoggedRequest>();
  readonly uses = new Map<unknown, Use>();
  readonly skipped: Log["skipped"] = [];
  readonly #projects = new Map<string, string | undefined>();
  readonly #pooled = namePool();

  read(path: string, onRead: (bytes: number) => void): void {
    const store = storeOf(path);
    const summaries = new Set<unknown>();
    const counted = new Set<unknown>();
    let header: Row | undefined;
    let firstReply: unknown;
    let isCompacted = false;

    const addMessage = (message: Row): string | undefined => {
      const id = message.id ?? Symbol();
      if (message.type === "user" && isSummary(message) && !summaries.has(id)) {
        summaries.add(id);
        isCompacted = true;
      }
      if (message.type !== "gemini") return strayUsage(message);
      firstReply ??= id;
      const project = cached(this.#projects, store, () => projectOf(store, header?.projectHash));
      const time = asTime(message.timestamp);
      for (const [index, call] of asRows(message.toolCalls).entries()) {
        const used = usedBy(call);
        if (used) this.uses.set([String(id), call.id ?? index].join(), { agent: AGENT, time, project, ...used });
      }

      if (message.tokens === undefined || message.tokens === null) return undefined;
      const { input, cached: read, tool, output, thoughts } = asRow(message.tokens);
      const tokens = googleTokens({ prompt: input, cached: read, tool, output, thoughts });
      if (!tokens) return BAD_USAGE;
      if (totalOf(tokens) === 0) return undefined;
      const known = this.requests.get(id);
      const session = asText(header?.sessionId) ?? path;
      const isSubagent = header?.kind ? header.kind === "subagent" : basename(dirname(dirname(path))) === "chats";
      const about = known ?? {
        agent: AGENT,
        time,
        project,
        session,
        thread: session,
        kind: isSubagent ? "subagent" : "main",
        model: this.#pooled(asText(message.model) ?? UNKNOWN_MODEL),
        isOpening: id === firstReply && !isSubagent && !isCompacted,
        followsCompaction: isCompacted,
      };
      this.requests.set(id, requestOf(about, tokens));
      if (!counted.has(id)) isCompacted = false;
      counted.add(id);
      return undefined;
    };

    const faults = readRows(path, {
      agent: AGENT,
      onRead,
      ignores: (head) => TOOL_RESULT.test(head),
      onRow: (row) => {
        if (row.sessionId) header ??= { sessionId: row.sessionId, projectHash: row.projectHash, kind: row.kind };
        // Messages that a patch or a rewind removes were still paid for, so neither is applied.
        const messages = row.messages ?? asRow(row.$set).messages;
        return messages ? asRows(messages).map(addMessage) : addMessage(row);
      },
    });
    this.skipped.push(...faults);
    if (firstReply && counted.size === 0 && faults.length === 0)
      this.skipped.push({ agent: AGENT, path, reason: NO_USAGE });
  }
}

const storesFolder = ({ home, env }: LogSearch): string => join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp");

export const geminiCli: LogReader = {
  agent: AGENT,
  omits: ["its compression requests", 'the requests that choose a model for "auto"'],
  folders: (search) => [storesFolder(search)],

  find(search) {
    const folder = storesFolder(search);
    return filesBelow(
      namesIn(folder).map((store) => join(folder, store, "chats")),
      (name) => /\.jsonl?$/.test(name),
    );
  },

  recognizes: (row) => ("sessionId" in row && "projectHash" in row) || (row.type === "gemini" && "tokens" in row),

  async read(paths, onRead) {
    const chats = new Chats();
    for (const path of paths) chats.read(path, onRead);
    return { requests: [...chats.requests.values()], uses: [...chats.uses.values()], skipped: chats.skipped };
  },
};
