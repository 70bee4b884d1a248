import { groupBy } from "../../base/collections.ts";
import type { Log, LoggedRequest, Tokens } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { asRow, asRows, asText, asTime, type Row, UNKNOWN_MODEL } from "../row.ts";
import { asCount, BAD_USAGE, checkedTokens, totalOf } from "../token-counts.ts";
import { commandUses, toolUses, type Used } from "./opencode-uses.ts";
import { requestOf } from "./request.ts";

export const AGENT = "opencode";

export interface Session {
  folder: string | undefined;
  created: number | undefined;
  isSubagent: boolean;
}

interface Message {
  session: string;
  time: number;
  isUser: boolean;
  isCompaction: boolean;
  project: string | undefined;
  model: string;
  tokens?: Tokens;
}

function tokensOf(logged: Row): Tokens | undefined {
  const cache = asRow(logged.cache);
  const [input, cacheRead, cacheWrite] = [asCount(logged.input), asCount(cache.read), asCount(cache.write)];
  const [written, reasoning] = [asCount(logged.output), asCount(logged.reasoning)];
  // The total shows whether a release had already counted the reasoning in the output.
  const output = logged.total === input + cacheRead + cacheWrite + written ? written : written + reasoning;
  return checkedTokens({ input, cacheRead, cacheWrite, cacheWrite1h: 0, output, reasoning });
}

function modelOf(data: Row): string {
  const model = asText(data.modelID ?? asRow(data.model).id);
  const provider = asText(data.providerID ?? asRow(data.model).providerID);
  return model && provider ? `${provider}/${model}` : (model ?? UNKNOWN_MODEL);
}

/** Gathers the sessions of every store. A fork or a migration copies a message, and keeps only its time and content. */
export class History {
  readonly sessions = new Map<string, Session>();
  readonly #messages = new Map<string, Message>();
  readonly #uses = new Map<string, { used: Used; message: Message }>();
  readonly #name = namePool();

  /** Returns a reason if it had to be skipped. Version 2 has `type` for `role`, and holds the parts in `content`. */
  addMessage(id: string, session: string, data: Row, type = data.role): string | undefined {
    const time = asTime(asRow(data.time).created);
    if (time === undefined) return type === "assistant" ? "it has no time" : undefined;
    const isFinished = !data.error && data.status !== "running";
    const project = asText(asRow(data.path).cwd);
    const tokens = tokensOf(asRow(data.tokens));
    const message: Message = {
      session: this.#name(session),
      time,
      isUser: type === "user",
      isCompaction: isFinished && (data.summary === true || type === "compaction"),
      project: project && this.#name(project),
      model: this.#name(modelOf(data)),
      tokens: tokens && totalOf(tokens) > 0 ? tokens : undefined,
    };
    // The database is read first, and is newer than a file that it was made from.
    if (!this.#messages.has(id)) this.#messages.set(id, message);
    for (const part of asRows(data.content)) this.addPart(id, part);
    const skills = type === "skill" ? [{ id: data.skill }] : asRows(data.skills);
    for (const name of skills.flatMap((skill) => asText(skill.id) ?? []))
      this.#addUse({ kind: "skill", name }, message, "");
    return tokens ? undefined : BAD_USAGE;
  }

  /** Its message must have been added. */
  addPart(messageId: string, part: Row): void {
    const message = this.#messages.get(messageId);
    if (!message) return;
    const uses = message.isUser ? commandUses(part) : toolUses(part);
    const call = message.isUser ? "" : (part.callID ?? part.id);
    for (const [index, used] of uses.entries()) this.#addUse(used, message, `${call} ${index}`);
  }

  toLog(): Omit<Log, "skipped"> {
    const messages = [...this.#messages.values()].sort((a, b) => a.time - b.time);
    const originals = this.#originals(messages);
    return {
      requests: [...groupBy(messages, ({ session }) => session)].flatMap(([id, own]) =>
        this.#requestsOf(id, own, originals),
      ),
      uses: [...this.#uses.values()].map(({ used, message }) => ({ ...this.#occasionOf(message), ...used })),
    };
  }

  #addUse(used: Used, message: Message, call: string): void {
    const name = used.name && this.#name(used.name);
    const key = `${message.time} ${call} ${name}`;
    if (!this.#uses.has(key)) this.#uses.set(key, { used: { ...used, name }, message });
  }

  #occasionOf({ session, time, project }: Message): { agent: string; time: number; project: string | undefined } {
    return { agent: AGENT, time, project: project ?? this.sessions.get(session)?.folder };
  }

  #isCopy({ session, time }: Message): boolean {
    return time < (this.sessions.get(session)?.created ?? 0);
  }

  /** One message for each request. A copy stands in where the session that made the request was deleted. */
  #originals(messages: readonly Message[]): Set<Message> {
    const originals = new Map<string, Message>();
    for (const message of messages) {
      if (!message.tokens) continue;
      const key = `${message.time} ${message.model} ${totalOf(message.tokens)} ${message.tokens.output}`;
      const known = originals.get(key);
      if (!known || (this.#isCopy(known) && !this.#isCopy(message))) originals.set(key, message);
    }
    return new Set(originals.values());
  }

  #requestsOf(id: string, messages: readonly Message[], originals: ReadonlySet<Message>): LoggedRequest[] {
    const session = this.sessions.get(id);
    const requests: LoggedRequest[] = [];
    let isOpening = session !== undefined && !session.isSubagent;
    let followsCompaction = false;
    for (const message of messages) {
      const { model, tokens, time, isCompaction } = message;
      if (isCompaction || this.#isCopy(message)) isOpening = false;
      if (tokens && originals.has(message)) {
        const kind = isCompaction ? "compaction" : session?.isSubagent ? "subagent" : "main";
        // A summary is asked for in a prompt of its own, which shares no cache with the conversation.
        const thread = isCompaction ? `${id} ${time}` : id;
        const about = { session: id, thread, kind, model, isOpening, followsCompaction } as const;
        requests.push(requestOf({ ...about, ...this.#occasionOf(message) }, tokens));
        followsCompaction = false;
      }
      if (tokens) isOpening = false;
      followsCompaction ||= isCompaction;
    }
    return requests;
  }
}
