import { expect, test } from "vitest";
import { manyTools } from "../support/mcp.ts";
import { briefly, lint } from "../support/memory.ts";

const { tools } = manyTools(3);
const respelt = tools.map(({ inputSchema, ...tool }) => ({ ...tool, input_schema: inputSchema }));
const RPC_ERROR = { jsonrpc: "2.0", id: 1, error: { code: -32601, message: "Method not found" } };
const config = { budget: { mcp: 1 } };

test.each([
  ["a bare array", tools],
  ["input_schema", { tools: respelt }],
  ["a bare array with input_schema", respelt],
  ["an envelope with input_schema", { jsonrpc: "2.0", id: 1, result: { tools: respelt } }],
])("%s is a tool list of the same size, and breaks the budget", (_, content) => {
  const options = { paths: ["saved.json"], config };
  const { manifests, findings } = lint({ "saved.json": content }, options);
  expect(manifests).toEqual(lint({ "saved.json": { tools } }, options).manifests);
  expect(findings).toMatchObject([{ rule: "over-budget", severity: "error" }]);
});

test.each([
  ["tools.json", "Error: connect ECONNREFUSED\n", 'the text "Error: connect ECONNREFUSED"'],
  ["saved.json", "[error] no such server\n", 'the text "[error] no such server"'],
  ["saved.json", RPC_ERROR, 'the error "Method not found"'],
  ["tools.json", { error: "Unauthorized" }, 'the error "Unauthorized"'],
  ["tools.json", "{}", "holds no tools"],
  ["saved.json", "{}", "holds no tools"],
  ["saved.json", "", "is empty"],
  ["tools.json", "[]", "holds no tools"],
  ["tools.json", "null", "holds no tools"],
  ["tools.json", { jsonrpc: "2.0", id: 1, result: { resources: [] } }, "holds no tools"],
  ["tools.json", '{"tools": [', "unexpected end"],
  ["tools.json", '[{"name": "a", "parameters": {}}]', 'needs the key "inputSchema"'],
])("%s as %j is an error under a budget only", (path, content, words) => {
  const faults = (options) =>
    lint({ [path]: content }, { paths: [path], ...options }).findings.filter(
      ({ rule }) => rule === "invalid-mcp-manifest",
    );
  expect(faults({ config })).toMatchObject([{ path, severity: "error", help: expect.stringContaining(words) }]);
  expect(faults({})).toEqual([]);
});

test("other JSON that is named under a budget is left alone", () => {
  const files = {
    ".claude/settings.json": "{}",
    ".config/dotnet-tools.json": { version: 1, tools: { format: { version: "5" } } },
    "people.json": [{ name: "a" }],
    "tsconfig.json": "// Ours\n{}",
  };
  const { manifests } = lint(files, { paths: Object.keys(files), config });
  expect(manifests).toEqual([]);
});

test.each([".claude/settings.json", "opencode.json", ".mcp.json"])("a blank %s is no failed list", (path) => {
  expect(lint({ [path]: "{}" }, { paths: [path], config }).manifests).toEqual([]);
});

test("a bare array that nobody named is left alone", () => {
  expect(briefly({ "manifest.json": tools }, { config })).toEqual([]);
});
