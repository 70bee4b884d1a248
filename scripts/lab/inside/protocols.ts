import type { Request } from "./request.ts";

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** Answers with the call, or else ends the turn. A string is a stream of events; an object is JSON. */
type Protocol = (request: Request, call: ToolCall | undefined, id: number) => string | object;

const events = (list: readonly { type: string; [key: string]: unknown }[]): string =>
  list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

const anthropic: Protocol = ({ body }, call, id) => {
  const block = call
    ? { type: "tool_use", id: `toolu_${id}`, name: call.name, input: call.input }
    : { type: "text", text: "done" };
  const stop_reason = call ? "tool_use" : "end_turn";
  const message = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model: body.model,
    usage: { input_tokens: 1, output_tokens: 1 },
  };
  if (!body.stream) return { ...message, content: [block], stop_reason };
  return events([
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: call ? { ...block, input: {} } : { ...block, text: "" } },
    {
      type: "content_block_delta",
      index: 0,
      delta: call
        ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
        : { type: "text_delta", text: "done" },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ]);
};

const responses: Protocol = ({ body }, call, id) => {
  const item = call
    ? {
        type: "function_call",
        id: `fc_${id}`,
        call_id: `call_${id}`,
        name: call.name,
        arguments: JSON.stringify(call.input),
        status: "completed",
      }
    : {
        type: "message",
        id: `msg_${id}`,
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text: "done", annotations: [] }],
      };
  const response = { id: `resp_${id}`, object: "response", created_at: 0, model: body.model };
  return events([
    { type: "response.created", response },
    { type: "response.output_item.added", output_index: 0, item },
    { type: "response.output_item.done", output_index: 0, item },
    {
      type: "response.completed",
      response: {
        ...response,
        status: "completed",
        output: [item],
        usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 },
      },
    },
  ]);
};

const gemini: Protocol = ({ url }, call) => {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" };
  const answer = {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 },
  };
  return url.includes("stream") ? `data: ${JSON.stringify(answer)}\n\n` : answer;
};

export function protocolAt(url: string): Protocol | undefined {
  if (/\/messages(\?|$)/.test(url)) return anthropic;
  if (/\/responses(\?|$)/.test(url)) return responses;
  return /generateContent/i.test(url) ? gemini : undefined;
}
