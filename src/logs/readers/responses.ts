import { readRows } from "../json-rows.ts";
import type { Log, LoggedRequest, LogReader, Tokens } from "../log.ts";
import { namePool } from "../name-pool.ts";
import { asRow, asText, asTime, isRow, type Row, UNKNOWN_MODEL } from "../row.ts";
import { BAD_USAGE, totalOf } from "../token-counts.ts";
import { requestOf } from "./request.ts";
import { anthropicTokens, googleTokens, inclusiveTokens } from "./wire-usage.ts";

const AGENT = "api";

/** Where streamed events and the results of batches keep the response. */
const WRAPPERS = ["response", "result", "message", "body"];
const DEEPEST_WRAPPER = 3;
const PROMPT_COUNT = /^(?:input_tokens|prompt_tokens|promptTokenCount|prompt_token_count)$/;

const usageIn = (row: Row): unknown => row.usage ?? row.usageMetadata ?? row.usage_metadata ?? undefined;

function responseIn(row: Row, depth = 0): Row | undefined {
  // The last row of a run of Claude's Agent SDK sums the responses before it.
  if (usageIn(row) !== undefined) return row.type === "result" ? undefined : row;
  for (const key of depth < DEEPEST_WRAPPER ? WRAPPERS : []) {
    const response = isRow(row[key]) && responseIn(row[key], depth + 1);
    if (response) return response;
  }
  return undefined;
}

function tokensOf(usage: Row): Tokens | undefined {
  // Google's Python SDK spells the fields with underscores.
  const prompt = usage.promptTokenCount ?? usage.prompt_token_count;
  if (prompt !== undefined) {
    return googleTokens({
      prompt,
      cached: usage.cachedContentTokenCount ?? usage.cached_content_token_count,
      tool: usage.toolUsePromptTokenCount ?? usage.tool_use_prompt_token_count,
      // That SDK also writes null for the output of a reply that has none.
      output: usage.candidatesTokenCount ?? usage.candidates_token_count ?? undefined,
      thoughts: usage.thoughtsTokenCount ?? usage.thoughts_token_count,
    });
  }
  const inputDetails = usage.prompt_tokens_details ?? usage.input_tokens_details;
  const outputDetails = asRow(usage.completion_tokens_details ?? usage.output_tokens_details);
  if (usage.prompt_tokens === undefined && !inputDetails && !outputDetails.reasoning_tokens)
    return anthropicTokens(usage);
  return inclusiveTokens({
    prompt: usage.prompt_tokens ?? usage.input_tokens,
    // Gateways that put Claude into OpenAI's form keep its names for these two.
    read: asRow(inputDetails).cached_tokens ?? usage.cache_read_input_tokens,
    written: asRow(inputDetails).cache_write_tokens ?? usage.cache_creation_input_tokens,
    output: "completion_tokens" in usage ? usage.completion_tokens : usage.output_tokens,
    reasoning: outputDetails.reasoning_tokens,
  });
}

/** Gemini's first chunks may have a `usageMetadata` with no counts. */
function isEarlyChunk(response: Row): boolean {
  const usage = response.usageMetadata ?? response.usage_metadata;
  const isCount = ([key, value]: [string, unknown]): boolean => /count$/i.test(key) && value !== null;
  return isRow(usage) && !Object.entries(usage).some(isCount);
}

const idOf = (response: Row): string | undefined => asText(response.id ?? response.responseId ?? response.response_id);

function timeOf(row: Row): number | undefined {
  return asTime(row.created ?? row.created_at ?? row.createTime ?? row.create_time ?? row.timestamp ?? row.time);
}

/** Anthropic streams the input first, and the final counts in an event that has no id. */
function finished(start: Row, delta: Row): Row {
  const counts = Object.entries(asRow(delta.usage)).filter(([, count]) => count !== null);
  return { ...start, usage: { ...asRow(start.usage), ...Object.fromEntries(counts) } };
}

export const responses: LogReader = {
  agent: AGENT,
  omits: ["the discount of a batch", "which requests share a cache, so no break can be found"],
  find: () => [],
  recognizes: (row) => Object.keys(asRow(usageIn(responseIn(row) ?? {}))).some((key) => PROMPT_COUNT.test(key)),

  async read(paths, onRead) {
    const pooled = namePool();
    const requests = new Map<string, LoggedRequest>();
    const skipped: Log["skipped"] = [];
    for (const path of paths) {
      let started: { response: Row; id: string } | undefined;
      let hasCounts = false;
      const onRow = (row: Row): string | undefined => {
        const stream = row.type === "message_delta" ? started : undefined;
        const response = stream ? finished(stream.response, row) : responseIn(row);
        if (!response) return undefined;
        const id = stream?.id ?? idOf(response) ?? `#${requests.size}`;
        if (row.type === "message_start") started = { response, id };
        const tokens = tokensOf(asRow(usageIn(response)));
        if (!tokens) return isEarlyChunk(response) ? undefined : BAD_USAGE;
        hasCounts = true;

        const known = requests.get(id);
        if (totalOf(tokens) <= (known ? totalOf(known) : 0)) return undefined;
        const model = asText(response.model ?? response.modelVersion ?? response.model_version ?? row.model);
        const about = known ?? {
          agent: AGENT,
          time: timeOf(response) ?? timeOf(row),
          session: path,
          // Nothing says which requests share a cache, so none can be blamed for breaking it.
          thread: id,
          kind: "main",
          model: pooled(model?.replace(/^models\//, "") ?? UNKNOWN_MODEL),
        };
        requests.set(id, requestOf(about, tokens));
        return undefined;
      };
      const faults = readRows(path, { agent: AGENT, onRead, onRow });
      skipped.push(...faults);
      if (!hasCounts && faults.length === 0)
        skipped.push({ agent: AGENT, path, reason: "it holds no response with token counts" });
    }
    return { requests: [...requests.values()], uses: [], skipped };
  },
};
