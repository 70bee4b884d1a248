import { expect, test } from "vitest";
import { readLogs } from "../../src/logs/read.ts";
import { BAD_USAGE } from "../../src/logs/token-counts.ts";
import { folderWith } from "../support/cli.ts";

const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const GOOD = { id: "good", usage: { input_tokens: 1, output_tokens: 1 } };

function read(row) {
  const home = folderWith({ "responses.jsonl": lines(GOOD, row) });
  return readLogs({ home, env: {} }, { files: [`${home}/responses.jsonl`] });
}

test.each([
  { usage: { input_tokens: null, output_tokens: 5 } },
  { usage: { input_tokens: 5, output_tokens: null } },
  { usage: { prompt_tokens: null, completion_tokens: 5 } },
  { usage: { prompt_tokens: 5, completion_tokens: null } },
  { usageMetadata: { promptTokenCount: null, candidatesTokenCount: 5 } },
  { usage_metadata: { prompt_token_count: null, candidates_token_count: 5 } },
])("an unknown count costs its row, with a word: %j", async (row) => {
  expect(await read(row)).toMatchObject({ requests: [{ input: 1 }], skipped: [{ reason: BAD_USAGE, rows: 1 }] });
});

test.each([
  { usage: { input_tokens: 5, output_tokens: 2, cache_read_input_tokens: null, cache_creation_input_tokens: null } },
  { usage: { prompt_tokens: 5, completion_tokens: 2, prompt_tokens_details: { cached_tokens: null } } },
  { usage_metadata: { prompt_token_count: 5, candidates_token_count: null, cached_content_token_count: null } },
])("a null that the API gives for none is 0: %j", async (row) => {
  expect(await read(row)).toMatchObject({ requests: [{ input: 1 }, { input: 5, cacheRead: 0 }], skipped: [] });
});

test("an early chunk whose counts are all null is passed over", async () => {
  const chunk = { usage_metadata: { prompt_token_count: null, candidates_token_count: null } };
  expect(await read(chunk)).toMatchObject({ requests: [{ input: 1 }], skipped: [] });
});

test("a null in an agent's own counts costs its row", async () => {
  const reply = { type: "message", message: { role: "assistant", usage: { input: null, output: 5 } } };
  const home = folderWith({ ".openclaw/agents/main/sessions/s.jsonl": lines({ type: "session", id: "s" }, reply) });
  const { requests, skipped } = await readLogs({ home, env: {} });
  expect(requests).toEqual([]);
  expect(skipped).toContainEqual(expect.objectContaining({ reason: BAD_USAGE, rows: 1 }));
});
