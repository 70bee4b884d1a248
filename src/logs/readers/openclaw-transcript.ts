import type { LoggedRequest, RequestKind, Tokens, Use } from "../log.ts";
import { asRow, asText, asTime, type Row, UNKNOWN_MODEL } from "../row.ts";
import { asCount, BAD_USAGE, checkedTokens, strayUsage, totalOf } from "../token-counts.ts";
import { textOf, usesOf } from "./openclaw-uses.ts";
import { requestOf } from "./request.ts";

export const AGENT = "openclaw";

/** A request as its transcript shows it. The other tables may yet correct its kind. */
export interface Reply {
  request: LoggedRequest;
  run: string | undefined;
  /** It is older than its session, so a fork brought it along. */
  isCopy: boolean;
  /** Set where Codex ran the turn. The reply then stands for all of the turn's requests. */
  codex?: { thread: string; ended: number };
}

/** What all of a profile's transcripts hold. Forks, migration and deletion leave copies, which share a key. */
export interface Gathered {
  profile: string | undefined;
  replies: Map<string, Reply>;
  uses: Map<string, Use>;
  name(name: string): string;
}

/** What starts a run, as a trajectory's `trigger` and a message's `sourceTool` name it. */
export const TRIGGERS: ReadonlyMap<unknown, RequestKind> = new Map([
  ["user", "main"],
  ["heartbeat", "heartbeat"],
  ["cron", "job"],
]);

/** Old releases mark a turn only in its text, perhaps behind the time. */
const MARKS: readonly (readonly [RegExp, RequestKind])[] = [
  [/^(?:\[[^\]\n]*\] )?\[cron:/, "job"],
  [/^(?:\[[^\]\n]*\] )?\[Subagent Context\]/, "subagent"],
  [/^(?:\[[^\]\n]*\] )?(?:\[OpenClaw heartbeat poll\]|Read HEARTBEAT\.md if it exists)/, "heartbeat"],
];

function kindOfTurn(message: Row): RequestKind {
  const text = textOf(message);
  return TRIGGERS.get(asRow(message.provenance).sourceTool) ?? MARKS.find(([mark]) => mark.test(text))?.[1] ?? "main";
}

function tokensOf(usage: Row): Tokens | undefined {
  return checkedTokens({
    input: asCount(usage.input),
    cacheRead: asCount(usage.cacheRead),
    cacheWrite: asCount(usage.cacheWrite),
    cacheWrite1h: asCount(usage.cacheWrite1h),
    output: asCount(usage.output),
    reasoning: asCount(usage.reasoningTokens),
  });
}

function modelOf(message: Row): string {
  const [provider, model] = [asText(message.provider), asText(message.model)];
  return provider && model ? `${provider}/${model}` : (model ?? UNKNOWN_MODEL);
}

/** Follows one session's events, which are the same in the database and in a file. */
export class Transcript {
  readonly #gathered: Gathered;
  #session: string;
  #project: string | undefined;
  #created = 0;
  #turn: RequestKind = "main";
  #isFresh = false;
  #isCompacted = false;
  #lastReplyTime: number | undefined;

  constructor(gathered: Gathered, session: string) {
    this.#gathered = gathered;
    this.#session = session;
  }

  /** Returns a reason if the event had to be skipped. */
  add(event: Row): string | undefined {
    if (event.type === "message") return this.#addMessage(event, asRow(event.message));
    if (event.type === "compaction") [this.#isCompacted, this.#isFresh] = [true, false];
    if (event.type === "session") {
      this.#session = asText(event.id) ?? this.#session;
      this.#project = asText(event.cwd);
      this.#created = asTime(event.timestamp) ?? 0;
      this.#isFresh = !event.parentSession;
    }
    return strayUsage(event, event.message);
  }

  #addMessage(event: Row, message: Row): string | undefined {
    const { profile, uses, name } = this.#gathered;
    const time = asTime(message.timestamp) ?? asTime(event.timestamp);
    if (message.role === "assistant") this.#lastReplyTime = time;
    if (message.role === "user" && this.#turn !== "subagent") this.#turn = kindOfTurn(message);
    for (const [call, used] of usesOf(message)) {
      if (!used) continue;
      const use = { agent: AGENT, profile, time, project: this.#project, ...used, name: used.name && name(used.name) };
      // Some providers number the calls of each reply from zero.
      uses.set(`${this.#lastReplyTime} ${call}`, use);
    }
    return message.role === "assistant" ? this.#addReply(event, message, time) : undefined;
  }

  #addReply(event: Row, message: Row, time: number | undefined): string | undefined {
    const { profile, replies, name } = this.#gathered;
    const tokens = tokensOf(asRow(message.usage));
    if (!tokens) this.#isFresh = false;
    // Failed requests, and the notices that OpenClaw itself writes, have no tokens.
    if (!tokens || totalOf(tokens) === 0) return tokens ? undefined : BAD_USAGE;
    const run = asText(asRow(message.__openclaw).runId);
    // The turn that announces a subagent's result has no user message, and is no part of a heartbeat before it.
    const isAnnouncement = this.#turn === "heartbeat" && run?.startsWith("announce:");
    const ended = asTime(event.timestamp) ?? time;
    const isCopy = ended !== undefined && ended < this.#created;
    const request = requestOf(
      {
        agent: AGENT,
        time,
        project: this.#project,
        session: this.#session,
        // A heartbeat in the session follows the owner's turn, so a miss between the two is a break.
        thread: this.#session,
        kind: isAnnouncement ? "main" : this.#turn,
        model: name(modelOf(message)),
        isOpening: this.#isFresh && !isCopy,
        followsCompaction: this.#isCompacted,
      },
      tokens,
    );
    request.profile = profile;
    const reply: Reply = { request, run: run && name(run), isCopy };
    [this.#isFresh, this.#isCompacted] = [false, false];
    const thread = /^codex-app-server:([^:]+):/.exec(asText(message.idempotencyKey) ?? "")?.[1];
    if (thread) reply.codex = { thread: name(thread), ended: ended ?? 0 };

    // Neither id is unique alone: an old event's is short, and a local server may repeat a response's.
    const response = asText(message.responseId);
    const key = response ? `${response} ${totalOf(tokens) - tokens.output}` : `${event.id} ${time}`;
    const known = replies.get(key);
    if (!known || (known.isCopy && !reply.isCopy)) replies.set(key, reply);
    return undefined;
  }
}
