import type { LoggedRequest, Tokens, Use } from "../log.ts";
import { asRow, asText, asTime, type Row, UNKNOWN_MODEL } from "../row.ts";
import { BAD_USAGE, strayUsage, totalOf } from "../token-counts.ts";
import { SKILL_FILE, subagentUse, type Used, usedBy } from "./codex-uses.ts";
import { requestOf } from "./request.ts";
import { inclusiveTokens } from "./wire-usage.ts";

export const CODEX = "codex";

/** The row's type, its payload's, and that of the item or the role of the message in it. */
const HEAD =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)"(?:(?<="message"|"item_completed")[^{]*?(?:"item":\{"type"|"role"):"(\w+)")?)?/;

const CALLS: ReadonlySet<unknown> = new Set(["function_call", "custom_tool_call", "local_shell_call"]);
const isReply = (type: unknown, role: unknown): boolean =>
  type === "reasoning" || CALLS.has(type) || (type === "message" && role === "assistant");

/** A request as one file tells of it. Another file may tell of it too. */
export interface Entry {
  request: LoggedRequest;
  /** Of a `token_usage_record`. */
  responseId?: string;
  /** Of a `token_count` event, which has no id: its last usage, and the thread's total after it. */
  event?: { counts: string; turn: string | undefined };
  /** No `turn_context` of this file came before it. */
  hasInheritedModel: boolean;
}

function tokensOf(usage: Row): Tokens | undefined {
  return inclusiveTokens({
    prompt: usage.input_tokens,
    read: usage.cached_input_tokens,
    written: usage.cache_write_input_tokens,
    output: usage.output_tokens,
    reasoning: usage.reasoning_output_tokens,
  });
}

export function countsOf({ input, cacheRead, cacheWrite, output, reasoning }: Tokens): string {
  return [input, cacheRead, cacheWrite, output, reasoning].join();
}

/** Takes the rows of one file in order. */
export class Rollout {
  thread: string;
  parent: string | undefined;
  readonly entries: Entry[] = [];
  readonly uses = new Map<unknown, Use>();
  hasReplies = false;

  readonly #pooled: (name: string) => string;
  readonly #agent: string;
  #hasMeta = false;
  #isSubagent = false;
  #ownRowsStart = 0;
  #project: string | undefined;
  #model: string | undefined;
  #isCompacted = false;
  #missedRequest = false;
  #turn: string | undefined;
  #turnStart = 0;
  #turnHasRecord = false;
  /** An event is written after the tools ran, so the first item of the reply tells the time better. */
  #repliedAt: unknown;
  readonly #seenCounts = new Set<string>();

  constructor(path: string, pooled: (name: string) => string, agent: string) {
    this.thread = path;
    this.#pooled = pooled;
    this.#agent = agent;
  }

  ignores(head: string, holds: (text: string) => boolean): boolean {
    const [, row, type, inner] = HEAD.exec(head) ?? [];
    if (row === "world_state") return true;
    if (row !== "response_item" && row !== "event_msg") return false;
    if (isReply(type, inner) && this.#repliedAt === undefined && !this.#turnHasRecord) return false;
    if (CALLS.has(type) || type === "exec_command_end" || inner === "CommandExecution") return !holds(SKILL_FILE);
    if (type === "token_count") return this.#turnHasRecord;
    if (type === "message") return inner !== undefined && inner !== "user";
    if (type === "item_completed")
      return inner !== undefined && inner !== "McpToolCall" && inner !== "SubAgentActivity";
    return (
      type !== undefined && type !== "task_started" && type !== "mcp_tool_call_end" && type !== "sub_agent_activity"
    );
  }

  add(row: Row): string | undefined {
    // The oldest rollouts have bare items, and no usage.
    const payload = asRow(row.payload ?? row);
    if (row.type === "session_meta") {
      if (!this.#hasMeta) this.#addMeta(row, payload);
    } else if (row.type === "turn_context") {
      this.#model = this.#nameIn(payload.model) ?? this.#model;
      this.#project = this.#nameIn(payload.cwd) ?? this.#project;
      // Where no turn is announced, this is the only sign of one.
      if (!this.#turn) this.#startTurn(undefined);
    } else if (typeof row.ordinal === "number" && row.ordinal < this.#ownRowsStart) return undefined;
    else if (row.type === "token_usage_record") return this.#addRecord(row, payload);
    else if (row.type === "compacted") this.#addCompaction(payload);
    else if (payload.type === "token_count") return this.#addEvent(row, payload.info);
    else if (payload.type === "task_started") this.#startTurn(asText(payload.turn_id));
    else if (isReply(payload.type, payload.role)) {
      this.hasReplies = true;
      this.#repliedAt ??= row.timestamp;
      this.#addUses(row, usedBy(payload));
    } else {
      this.#addUses(row, usedBy(payload));
      return strayUsage(payload);
    }
    return undefined;
  }

  #nameIn(value: unknown): string | undefined {
    const name = asText(value);
    return name && this.#pooled(name);
  }

  #addMeta(row: Row, meta: Row): void {
    const { subagent } = asRow(meta.source);
    const spawn = asRow(asRow(subagent).thread_spawn);
    this.#hasMeta = true;
    this.thread = asText(meta.id) ?? this.thread;
    this.parent = asText(
      meta.forked_from_id ?? meta.parent_thread_id ?? spawn.parent_thread_id ?? asRow(meta.history_base).thread_id,
    );
    this.#isSubagent = meta.thread_source === "subagent" || subagent !== undefined;
    this.#ownRowsStart = Number(meta.subagent_history_start_ordinal) || 0;
    this.#project = this.#nameIn(meta.cwd);
    if (this.#isSubagent) this.#addUses(row, subagentUse({ ...meta, ...spawn }, this.thread));
  }

  #startTurn(id: string | undefined): void {
    this.#turn = id;
    this.#turnStart = this.entries.length;
    this.#turnHasRecord = false;
    this.#repliedAt = undefined;
  }

  #addUses(row: Row, used: readonly Used[]): void {
    for (const { kind, name, tool, key } of used) {
      const scope = this.#turn ?? `${this.thread} ${this.#turnStart}`;
      this.uses.set(key ?? (kind === "skill" ? [scope, name].join() : `${this.thread} ${this.uses.size}`), {
        agent: this.#agent,
        time: asTime(row.timestamp),
        project: this.#project,
        kind,
        name: this.#nameIn(name),
        tool: this.#nameIn(tool),
      });
    }
  }

  #addRequest(time: unknown, tokens: Tokens, model: unknown, identity: Pick<Entry, "responseId" | "event">): void {
    const isFirst = this.entries.length === 0 && !this.#missedRequest;
    const request = requestOf(
      {
        agent: this.#agent,
        time: asTime(time),
        project: this.#project,
        session: this.thread,
        thread: this.thread,
        kind: this.#isSubagent ? "subagent" : "main",
        // A model switch first compacts on the old model, though that record names the new one.
        model: this.#model ?? this.#nameIn(model) ?? UNKNOWN_MODEL,
        isOpening: isFirst && !this.parent && !this.#isSubagent && !this.#isCompacted,
        followsCompaction: this.#isCompacted,
      },
      tokens,
    );
    this.entries.push({
      request,
      responseId: identity.responseId,
      event: identity.event,
      hasInheritedModel: !this.#model,
    });
    this.#isCompacted = false;
  }

  #addRecord(row: Row, record: Row): string | undefined {
    // Where a turn has records, its events only repeat them, or those of an earlier turn.
    if (!this.#turnHasRecord && this.#turn) {
      for (const { request } of this.entries.splice(this.#turnStart)) this.#isCompacted ||= !!request.followsCompaction;
    }
    this.#turnHasRecord = true;
    const tokens = tokensOf(asRow(record.usage));
    this.#missedRequest ||= !tokens;
    if (!tokens) return BAD_USAGE;
    if (totalOf(tokens) > 0)
      this.#addRequest(row.timestamp, tokens, record.model, { responseId: asText(record.response_id) });
    return undefined;
  }

  #addEvent(row: Row, info: unknown): string | undefined {
    if (this.#turnHasRecord || info === null || info === undefined) return undefined;
    const { last_token_usage, total_token_usage, model } = asRow(info);
    const tokens = tokensOf(asRow(last_token_usage));
    this.#missedRequest ||= !tokens;
    if (!tokens) return BAD_USAGE;
    // After a compaction, an event with no input gives the size of what is left.
    if (totalOf(tokens) === tokens.output) return undefined;
    const total = tokensOf(asRow(total_token_usage));
    const counts = [countsOf(tokens), total ? countsOf(total) : row.timestamp].join(" ");
    const previous = this.entries.at(-1);
    const repeatsRecord = previous && !previous.event && countsOf(previous.request) === countsOf(tokens);
    if (repeatsRecord || this.#seenCounts.has(counts)) return undefined;
    this.#seenCounts.add(counts);
    this.#addRequest(this.#repliedAt ?? row.timestamp, tokens, model, { event: { counts, turn: this.#turn } });
    this.#repliedAt = undefined;
    return undefined;
  }

  #addCompaction({ compaction_response_id: id, message }: Row): void {
    // With no id, a summary in plain text was the reply to the turn's last request. The server's own is not counted.
    const last = message && this.entries.length > this.#turnStart ? this.entries.at(-1) : undefined;
    const entry = id ? this.entries.findLast(({ responseId }) => responseId === id) : last;
    if (entry) Object.assign(entry.request, { kind: "compaction", isOpening: undefined });
    this.#isCompacted = true;
  }
}
