// Sessions with the rows, fields and order of those in fixtures/logs. Each grows until it has `bytes`.
import { between, type Counts, hex, LogWriter, random, text, toolResult, uuid } from "./log-writer.ts";

const project = (): string => `/home/dev/project-${between(1, 12)}`;

/** Every other session has the rows that describe each request, which not every release writes. */
export function writeClaudeCode(home: string, bytes: number, hasRequestRows: boolean): void {
  const [sessionId, cwd, model] = [uuid(), project(), "claude-sonnet-4-6"];
  const log = new LogWriter(`${home}/.claude/projects/${cwd.replaceAll("/", "-")}/${sessionId}.jsonl`);
  let parentUuid: string | null = null;
  const add = (fields: object): void => {
    const own = { uuid: uuid(), timestamp: log.now(), userType: "external", entrypoint: "cli" };
    log.write({
      parentUuid,
      isSidechain: false,
      ...fields,
      ...own,
      cwd,
      sessionId,
      version: "2.1.358",
      gitBranch: "main",
    });
    parentUuid = own.uuid;
  };
  const shapeHash = hex(64);
  const tools = Array.from({ length: 12 }, () => ({ name: hex(8), description: text(2500), input_schema: {} }));
  add({ type: "user", message: { role: "user", content: text(300) } });
  add({ attachment: { type: "skill_listing", content: text(6000) }, type: "attachment" });
  if (hasRequestRows)
    log.write({ type: "api-request-shape", sessionId, shapeHash, shape: { system: [{ text: text(6000) }], tools } });

  for (let keep = 0, base: string | undefined; log.bytes < bytes; keep += 2) {
    const [id, callId, requestId] = [`msg_${hex(24)}`, `toolu_${hex(24)}`, `req_${hex(24)}`];
    const requestRef = hasRequestRows ? uuid() : undefined;
    if (hasRequestRows) {
      const params = {
        model,
        betas: [hex(100), hex(100)],
        thinking: { type: "adaptive" },
        output_config: { effort: "high" },
      };
      const messages = { base, keep, tail: [hex(64), hex(64)], requestDigest: hex(64) };
      log.write({
        type: "api-request",
        sessionId,
        id: requestRef,
        timestamp: log.now(),
        shapeHash,
        params,
        ...messages,
      });
      base = requestRef;
    }
    const { input, cacheRead, cacheWrite, output } = log.request();
    const usage = {
      input_tokens: input,
      cache_creation_input_tokens: cacheWrite,
      cache_read_input_tokens: cacheRead,
      output_tokens: output,
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: "standard",
      cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: cacheWrite },
    };
    const name = random() < 0.05 ? "mcp__docs__search" : "Bash";
    const blocks = [
      random() < 0.5 && { type: "thinking", thinking: text(between(100, 1200)), signature: hex(400) },
      random() < 0.5 && { type: "text", text: text(between(50, 600)) },
      { type: "tool_use", id: callId, name, input: { command: text(between(30, random() < 0.1 ? 5000 : 300)) } },
    ];
    for (const block of blocks.filter(Boolean)) {
      const message = {
        id,
        type: "message",
        role: "assistant",
        model,
        content: [block],
        stop_reason: "tool_use",
        usage,
      };
      add({ message, requestId, requestRef, promptCacheRequested: "5m", type: "assistant" });
    }
    const stdout = toolResult();
    const message = { role: "user", content: [{ tool_use_id: callId, type: "tool_result", content: stdout }] };
    add({ type: "user", message, toolUseResult: { stdout, stderr: "" } });
    if (hasRequestRows) log.write({ type: "api-request-blob", sessionId, hash: hex(64), message });
    if (random() < 0.1) {
      log.write({ type: "last-prompt", lastPrompt: text(100), sessionId });
      add({ type: "user", message: { role: "user", content: text(between(20, 800)) } });
    }
  }
  log.close();
}

function codexUsage({ input, cacheRead, cacheWrite, output }: Counts): object {
  const prompt = input + cacheRead + cacheWrite;
  return {
    input_tokens: prompt,
    cached_input_tokens: cacheRead,
    cache_write_input_tokens: cacheWrite,
    output_tokens: output,
    reasoning_output_tokens: 0,
    total_tokens: prompt + output,
  };
}

/** Older releases have only `token_count` events. */
export function writeCodex(home: string, bytes: number, hasRecords: boolean): void {
  const [id, cwd, model] = [uuid(), project(), "gpt-5.5"];
  const log = new LogWriter(
    `${home}/.codex/sessions/2026/11/${between(10, 30)}/rollout-2026-11-10T10-00-00-${id}.jsonl`,
  );
  let ordinal = 0;
  const add = (type: string, payload: object): void =>
    log.write({ timestamp: log.now(), ordinal: hasRecords ? ordinal++ : undefined, type, payload });
  add("session_meta", { session_id: id, id, cwd, source: "cli", base_instructions: { text: text(18_000) } });

  const total = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
  while (log.bytes < bytes) {
    const turn = { thread_id: id, turn_id: uuid() };
    add("event_msg", { type: "task_started", turn_id: turn.turn_id });
    add("turn_context", { turn_id: turn.turn_id, cwd, approval_policy: "never", model });
    add("response_item", {
      type: "message",
      role: "user",
      content: [{ type: "input_text", text: text(between(20, 800)) }],
    });
    for (let steps = between(1, 20); steps > 0 && log.bytes < bytes; steps--) {
      const [call_id, command, output, counts] = [
        `call_${hex(22)}`,
        text(between(30, 400)),
        toolResult(),
        log.request(),
      ];
      for (const key of Object.keys(total) as (keyof Counts)[]) total[key] += counts[key];
      const [usage, sum] = [codexUsage(counts), codexUsage(total)];
      add("response_item", { type: "reasoning", id: `rs_${hex(24)}`, summary: [], encrypted_content: hex(1200) });
      add("response_item", { type: "custom_tool_call", status: "completed", call_id, name: "exec", input: command });
      if (hasRecords) {
        const response_id = `resp_${hex(32)}`;
        add("token_usage_record", {
          ...turn,
          response_id,
          model,
          usage,
          turn_token_usage: sum,
          thread_token_usage: sum,
        });
        const item = {
          type: "CommandExecution",
          id: uuid(),
          command: ["bash", "-c", command],
          aggregated_output: output,
        };
        add("event_msg", { type: "item_completed", ...turn, item });
      }
      add("response_item", { type: "custom_tool_call_output", call_id, output });
      const info = { total_token_usage: sum, last_token_usage: usage, model_context_window: 258_400 };
      add("event_msg", {
        type: "token_count",
        info,
        rate_limits: { limit_id: "codex", primary: null, secondary: null },
      });
    }
    add("event_msg", { type: "task_complete", turn_id: turn.turn_id });
  }
  log.close();
}

export function writeGeminiCli(home: string, bytes: number): void {
  const sessionId = uuid();
  const log = new LogWriter(`${home}/.gemini/tmp/project-${between(1, 12)}/chats/session-${sessionId}.jsonl`);
  log.write({ sessionId, projectHash: hex(64), startTime: log.now(), kind: "main" });
  while (log.bytes < bytes) {
    const { input, cacheRead, cacheWrite, output } = log.request();
    const prompt = input + cacheRead + cacheWrite;
    const tokens = { input: prompt, output, cached: cacheRead, thoughts: 0, tool: 0, total: prompt + output };
    const reply = {
      id: uuid(),
      timestamp: log.now(),
      type: "gemini",
      content: text(200),
      tokens,
      model: "gemini-2.5-pro",
    };
    const call = { id: hex(20), name: "read_file", args: { file_path: "notes.txt" }, displayName: "ReadFile" };
    const result = [{ functionResponse: { id: call.id, name: call.name, response: { output: toolResult() } } }];
    for (const toolCalls of [undefined, [call], [{ ...call, result }]]) log.write({ ...reply, toolCalls });
    log.write({ id: uuid(), timestamp: log.now(), type: "user", content: result });
    log.write({ $set: { lastUpdated: log.now() } });
  }
  log.close();
}
