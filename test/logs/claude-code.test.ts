import { expect, test } from "vitest";
import { claudeCode } from "../../src/logs/readers/claude-code.ts";
import { folderWith } from "../support/cli.ts";

const text = { type: "text", text: 'It said "output_tokens":5, once.' };
const call = (name, input = {}) => ({ type: "tool_use", id: `call-${name}`, name, input });

function row(content, output = 5, more = {}) {
  const usage = { input_tokens: 10, output_tokens: output, service_tier: "standard" };
  const message = { id: "msg_1", role: "assistant", model: "claude-sonnet-4-6", content, usage, ...more };
  return JSON.stringify({ parentUuid: null, message, type: "assistant", sessionId: "one" });
}

function read(...rows) {
  return claudeCode.read([`${folderWith({ "one.jsonl": rows.join("\n") })}/one.jsonl`], () => {});
}

test("a reply whose counts grow from row to row counts once, at its largest", async () => {
  const { requests } = await read(row([text]), row([text], 50), row([call("Bash")], 500), row([text], 5));
  expect(requests).toMatchObject([{ input: 10, output: 500 }]);
});

test("a later row of a reply still gives its uses and the server's verdict", async () => {
  const { requests, uses } = await read(
    row([text]),
    row([call("Skill", { skill: "ship" })]),
    row([text, call("Task", { subagent_type: "planner" })]),
    row([call("Bash"), call("mcp__docs__search")]),
    row([text], 5, { diagnostics: { cache_miss_reason: { type: "messages_changed" } } }),
  );
  expect(uses.map(({ name }) => name)).toEqual(["ship", "planner", "docs"]);
  expect(requests).toMatchObject([{ output: 5, hasNewPrefix: true }]);
});
