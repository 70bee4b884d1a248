import { expect, test } from "vitest";
import { lint } from "../support/memory.ts";

const $schema = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
const entry = (keys) => ({
  "server.json": { $schema, name: "io.github.owner/docs", description: "Searches docs", version: "1.0.0", ...keys },
});
const packaged = (keys) =>
  entry({ packages: [{ registryType: "npm", identifier: "docs", transport: { type: "stdio" }, ...keys }] });
const SERVER = { type: "node", entry_point: "server.js" };
const bundle = (keys) => ({
  "manifest.json": {
    manifest_version: "0.3",
    name: "docs",
    version: "1.0.0",
    description: "Searches docs",
    author: { name: "Docs" },
    server: { ...SERVER, mcp_config: { command: "node" } },
    ...keys,
  },
});
const option = (value) => ({ user_config: { a: { type: "string", title: "A", description: "A", default: value } } });

test.each([
  ...["latest", "^1.0.0", ">= 1", "1.x", "1.2.*", "1 - 2", "1.2 || 1.3"].flatMap((version) => [
    ['version must look like "1.2.3"', entry({ version })],
    ["packages[0].version must look like", packaged({ version })],
  ]),
  ['needs the key "source"', entry({ repository: { url: "https://example.com/docs" } })],
  ['needs the key "url"', entry({ remotes: [{ type: "sse" }] })],
  ['needs the key "url"', packaged({ transport: { type: "streamable-http" } })],
  ['needs the key "type"', packaged({ packageArguments: [{ value: "a" }] })],
  ['needs the key "name"', packaged({ runtimeArguments: [{ type: "named" }] })],
  ['needs the key "value"', packaged({ packageArguments: [{ type: "positional" }] })],
  ['needs the key "fileSha256"', packaged({ registryType: "mcpb" })],
  ["default must be a string", packaged({ environmentVariables: [{ name: "PORT", default: 80 }] })],
  ['needs the key "mcp_config"', bundle({ server: SERVER })],
  [
    'unknown key "tools[0].inputSchema"',
    bundle({ tools: [{ name: "search", description: "Finds a page", inputSchema: {} }] }),
  ],
  ['unknown key "_meta"', bundle({ manifest_version: "0.2", _meta: {} })],
  ["with the quotes", bundle({ manifest_version: 0.3 })],
  ["homepage must look like", bundle({ homepage: "example.com" })],
  ["default must be a string, a number", bundle(option({}))],
])("manifest %# has one fault: %s", (words, files) => {
  expect(lint(files).findings).toMatchObject([
    { rule: "invalid-mcp-manifest", remedies: [{ text: expect.stringContaining(words) }] },
  ]);
});

test.each([
  ...["1.0.0-next.1", "2025.1", "v1", "1.0.0-x", "1.0 - beta", `\${VERSION}`].map((version) => entry({ version })),
  packaged({ transport: { type: "sse", url: "http://localhost:{port}/sse" } }),
  packaged({ packageArguments: [{ type: "positional", valueHint: "folder" }] }),
  packaged({ registryType: "mcpb", fileSha256: "a".repeat(64) }),
  bundle({ manifest_version: undefined, dxt_version: "0.1" }),
  bundle({ manifest_version: "0.4", server: { type: "uv", entry_point: "server.py" } }),
  bundle(option(["a"])),
])("valid manifest %# passes", (files) => {
  expect(lint(files)).toMatchObject({ manifests: [{}], findings: [] });
});

test.each([entry({ $schema: $schema.replace("12-11", "07-09") }), bundle({ manifest_version: "0.9", later: 1 })])(
  "manifest %#, in a version that we do not know, is said to be unchecked",
  (files) => {
    expect(lint(files).findings).toMatchObject([
      { rule: "unchecked-file", severity: "info", message: expect.stringContaining("not checked") },
    ]);
  },
);
