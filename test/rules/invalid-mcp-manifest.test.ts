import { codexServers, tool } from "../support/mcp.ts";
import { ruleTable } from "../support/rule-table.ts";

const $schema = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
const ENTRY = { $schema, name: "io.github.owner/docs", description: "Searches docs", version: "1.0.0" };
const PACKAGE = { registryType: "npm", identifier: "docs", transport: { type: "stdio" } };
const BUNDLE = {
  manifest_version: "0.3",
  server: { type: "node", entry_point: "server.js", mcp_config: { command: "node" } },
  name: "docs",
  version: "1.0.0",
  description: "Searches docs",
  author: { name: "Docs" },
};
const named = (content) => ({ files: { "tools.json": content }, paths: ["tools.json"] });

ruleTable("invalid-mcp-manifest", {
  "valid manifests, one with a key of its own": {
    files: { "server.json": { ...ENTRY, packages: [PACKAGE], extra: 1 }, "manifest.json": BUNDLE },
  },
  "a long description": {
    files: { "api/server.json": { ...ENTRY, description: "a".repeat(101) } },
    finds: ["api/server.json:4 error"],
    says: ["description", "100 characters"],
  },
  "a range for a package's version": {
    files: { "server.json": { ...ENTRY, packages: [{ version: "^1.0.0", ...PACKAGE }] } },
    finds: ["server.json:8 error"],
    says: ['packages[0].version must look like "1.2.3"'],
  },
  "an entry in an older schema": {
    files: { "server.json": { $schema: $schema.replace("12-11", "07-09"), packages: [{ registry_type: "npm" }] } },
  },
  "an entry that does not parse": {
    files: { "server.json": `{\n"$schema": "${$schema}"\n"name": 1}` },
    finds: ["server.json:3 error"],
  },
  "a bundle of an unknown type": {
    files: { "manifest.json": { ...BUNDLE, server: { ...BUNDLE.server, type: "nodejs" } } },
    finds: ["manifest.json:4 error"],
    says: ['Did you mean "node"?'],
  },
  "files of other programs, even when named": {
    files: {
      "AGENTS.md": "Be brief.",
      "manifest.json": { manifest_version: 3, name: "Extension" },
      "web/manifest.json": "{ broken",
      "server.json": { name: "api", server: { port: 80 }, remotes: ["origin"] },
      "tools.json": { tools: [{ name: "search", parameters: {} }] },
      "build.json": { tools: ["make"] },
    },
    paths: [".", "manifest.json", "server.json", "tools.json", "build.json"],
  },
  "a fixture, and a list that nobody named": {
    files: {
      "AGENTS.md": "Be brief.",
      "fixtures/server.json": { $schema },
      "tools.json": { tools: [{ name: "search" }] },
    },
  },
  "a list with a BOM and CRLF": named(`\uFEFF{\r\n"tools": ${JSON.stringify([tool("search")])}\r\n}`),
  "a tool without a schema, in an envelope": {
    ...named({ jsonrpc: "2.0", id: 1, result: { tools: [{ name: "search" }] } }),
    finds: ["tools.json:6 error"],
    says: ['result.tools[0] needs the key "inputSchema"'],
  },
  "a page with an empty cursor": {
    ...named({ nextCursor: "", tools: [tool("search")] }),
    finds: ["tools.json:2 error"],
    says: ["one page of several"],
  },
  "what a failed redirect leaves": { ...named(""), finds: ["tools.json:1 error"], says: ["empty"] },
  "a list in UTF-16": {
    ...named(Buffer.from('\uFEFF{"tools":[]}', "utf16le")),
    finds: ["tools.json:1 error"],
    says: ["not UTF-8"],
  },
  "a valid entry in an agent's config": { files: codexServers({ docs: { command: "docs" } }) },
});
