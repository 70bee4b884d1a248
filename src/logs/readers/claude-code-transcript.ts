import { basename } from "node:path";
import { cached } from "../../base/collections.ts";
import type { LoggedRequest, Tokens, Use } from "../log.ts";
import { asRow, asRows, asText, asTime, type Row, UNKNOWN_MODEL } from "../row.ts";
import { BAD_USAGE, strayUsage, totalOf } from "../token-counts.ts";
import { type Attempt, Attempts, serverSawChange } from "./claude-code-prefix.ts";
import { mayUse, type Used, usedByBlock, usedByCommand, userText } from "./claude-code-uses.ts";
import { requestOf } from "./request.ts";
import { anthropicTokens } from "./wire-usage.ts";

export const CLAUDE_CODE = "claude-code";

const LIFETIMES: ReadonlyMap<unknown, number> = new Map([
  ["5m", 300],
  ["1h", 3600],
]);

/** The starts of the rows that hold most of the bytes and nothing that we need. */
const BULK =
  /^\{"type":"(?:api-request-(?:blob|route)|last-prompt|atis-latch|mode|tools-used|cost-state|queue-operation|file-history-snapshot)"|^\{"parentUuid":[^{]*(?:"attachment":\{|"type":"progress"|"message":\{"role":"user","content":\[\{"(?:tool_use_id"|type":"tool_result"))/;

/** The id of a reply whose row has the message first, and the tool that its first block calls. */
const REPLY =
  /^\{"parentUuid":[^{]*"message":\{(?:"model":"[^"]*",)?"id":"([^"]*)"[^[]*\[\{"type":"(?:text"|tool_use","id":"[^"]*","name":"([^"]*)")/;

/** How sure it is that a file made a request, since forks and side questions copy their parent's rows. */
const CLAIM = { copy: 0, sidechain: 1, main: 2, proved: 3 };

export interface Claim {
  request: LoggedRequest;
  strength: number;
}

interface Thread {
  name: string | undefined;
  hasReply: boolean;
  isCompacted: boolean;
  lastAttempt?: Attempt;
  lifetimeSeconds?: number;
}

/** Older releases wrote a response's counts as they grew. */
export function keepLarger(request: LoggedRequest, tokens: Tokens): void {
  if ((tokens.output - request.output || totalOf(tokens) - totalOf(request)) <= 0) return;
  const { input, cacheRead, cacheWrite, cacheWrite1h, output, reasoning } = tokens;
  Object.assign(request, { input, cacheRead, cacheWrite, cacheWrite1h, output, reasoning });
}

/** Takes the rows of one file in order. Requests and uses are keyed as they are in every other file. */
export class Transcript {
  readonly claims = new Map<unknown, Claim>();
  readonly uses = new Map<unknown, Use>();
  hasReplies = false;

  readonly #path: string;
  readonly #pooled: (name: string) => string;
  readonly #attempts = new Attempts();
  readonly #threads = new Map<string | undefined, Thread>();
  /** Older releases kept subagents in the parent's file, with only the chain of `parentUuid` to tell them apart. */
  readonly #chains = new Map<unknown, string | undefined>();
  #startTime: number | undefined;
  #startsFresh: boolean | undefined;
  #project: string | undefined;
  /** `counts` is a piece of its row that changes if the usage does. */
  #lastReply: { id: unknown; counts: string } | undefined;
  /** A command that is one of Claude Code's own, such as /compact, unless the model answers it. */
  #command: { row: Row; used: Used } | undefined;

  constructor(path: string, pooled: (name: string) => string) {
    this.#path = path;
    this.#pooled = pooled;
  }

  ignores(head: string, holds: (text: string) => boolean): boolean {
    if (this.#startsFresh === undefined || !(BULK.test(head) || this.#isRepeat(head, holds))) return false;
    return this.#chains.size === 0 || !head.includes('"isSidechain":true');
  }

  /** Each block of a reply has a row, and most add nothing. Quotes in text are escaped, so no text can match. */
  #isRepeat(head: string, holds: (text: string) => boolean): boolean {
    const last = this.#lastReply;
    const [, id, tool] = (last && REPLY.exec(head)) ?? [];
    if (!last || id !== last.id || (tool && mayUse(tool))) return false;
    const otherCall = tool ? '},{"type":"tool_use"' : '"type":"tool_use"';
    return holds(last.counts) && !holds(otherCall) && !holds("_miss_reason");
  }

  add(row: Row): string | undefined {
    this.#startTime ??= asTime(row.timestamp);
    if (row.type === "api-request") this.#attempts.add(row);
    else if (row.type === "api-request-shape") this.#attempts.addShape(row);
    else if (row.type === "assistant" || row.type === "user" || row.type === "system" || "parentUuid" in row) {
      this.#startsFresh ??= !row.parentUuid;
      this.#project ??= this.#projectOf(row);
      const thread = this.#threadOf(row);
      if (row.type === "assistant") return this.#addReply(row, thread);
      if (row.subtype === "compact_boundary" || row.isCompactSummary) thread.isCompacted = true;
      else if (row.type === "user") this.#addPrompt(row);
    }
    return row.type === "api-request-blob" ? undefined : strayUsage(row.message, row);
  }

  #threadOf(row: Row): Thread {
    let name = asText(row.agentId);
    if (!name && row.isSidechain) {
      name = this.#chains.get(row.parentUuid) ?? asText(row.uuid) ?? "sidechain";
      this.#chains.set(row.uuid, name);
    }
    return cached(this.#threads, name, () => ({ name, hasReply: false, isCompacted: false }));
  }

  /** `cwd` follows the shell into subfolders, but the project stays the same. */
  #projectOf(row: Row): string | undefined {
    const [cwd, start] = [asText(row.cwd), this.#project];
    return !cwd || (start && cwd.startsWith(start) && /^(?:$|[\\/])/.test(cwd.slice(start.length)))
      ? start
      : this.#pooled(cwd);
  }

  #addUse(key: unknown, row: Row, { kind, name, tool }: Used): void {
    this.uses.set(key ?? `${this.#path} ${this.uses.size}`, {
      agent: CLAUDE_CODE,
      time: asTime(row.timestamp),
      project: this.#projectOf(row),
      kind,
      name: name && this.#pooled(name),
      tool: tool && this.#pooled(tool),
    });
  }

  #addPrompt(row: Row): void {
    const text = userText(row);
    const used = usedByCommand(text);
    if (used && text.startsWith("<command-message>")) this.#addUse(row.uuid, row, used);
    else if (used) this.#command = { row, used };
    else if (!row.isMeta || text.startsWith("<local-command")) this.#command = undefined;
  }

  #addReply(row: Row, thread: Thread): string | undefined {
    const message = asRow(row.message);
    if (message.model === "<synthetic>") return undefined;
    this.hasReplies = true;
    if (this.#command) this.#addUse(this.#command.row.uuid, this.#command.row, this.#command.used);
    this.#command = undefined;
    for (const block of asRows(message.content)) {
      const used = usedByBlock(block);
      if (used) this.#addUse(block.id, row, used);
    }

    const isFirst = !thread.hasReply;
    thread.hasReply = true;
    if (message.usage === undefined || message.usage === null) return undefined;
    const tokens = anthropicTokens(asRow(message.usage));
    if (!tokens) return BAD_USAGE;
    const id = message.id ?? row.requestId ?? row.uuid ?? `${this.#path} ${this.claims.size}`;
    this.#lastReply = tokens.output ? { id, counts: `"output_tokens":${tokens.output},` } : undefined;
    const known = this.claims.get(id)?.request;
    if (!known) this.claims.set(id, this.#claimOf(row, thread, tokens, isFirst));
    else {
      keepLarger(known, tokens);
      if (serverSawChange(row)) known.hasNewPrefix = true;
    }
    return undefined;
  }

  #claimOf(row: Row, thread: Thread, tokens: Tokens, isFirst: boolean): Claim {
    const attempt = this.#attempts.get(row.requestRef);
    const { name, lastAttempt, isCompacted } = thread;
    const written = tokens.cacheWrite === 0 ? undefined : tokens.cacheWrite1h > 0 ? "1h" : "5m";
    thread.lifetimeSeconds = LIFETIMES.get(row.promptCacheRequested ?? written) ?? thread.lifetimeSeconds;
    thread.lastAttempt = attempt;
    thread.isCompacted = false;

    const session = this.#pooled(asText(row.sessionId) ?? basename(this.#path, ".jsonl"));
    const time = attempt?.time ?? asTime(row.timestamp);
    const request = requestOf(
      {
        agent: CLAUDE_CODE,
        time,
        project: this.#projectOf(row),
        session,
        thread: name ?? session,
        kind: name ? "subagent" : "main",
        model: this.#pooled(asText(asRow(row.message).model) ?? UNKNOWN_MODEL),
        isOpening: isFirst && !name && !isCompacted && this.#startsFresh,
        isHeadless: row.entrypoint === "sdk-cli",
        followsCompaction: isCompacted,
        hasNewPrefix:
          serverSawChange(row) || (attempt && lastAttempt && this.#attempts.changesPrefix(lastAttempt, attempt)),
        lifetimeSeconds: thread.lifetimeSeconds,
      },
      tokens,
    );
    const isCopy = row.forkedFrom || (time ?? 0) < (this.#startTime ?? 0) || !this.#path.includes(session);
    return { request, strength: attempt ? CLAIM.proved : isCopy ? CLAIM.copy : name ? CLAIM.sidechain : CLAIM.main };
  }
}
