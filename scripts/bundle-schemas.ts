import { readFileSync } from "node:fs";
import { BUNDLE_VERSIONS } from "../src/manifests/bundle-versions.ts";

/** Each is looser than the check in `mcpb validate`, so it refuses nothing that passes there. */
const FORMATS: Record<string, object> = {
  uri: { pattern: "^\\s*[A-Za-z][A-Za-z0-9+.-]*:", examples: ["https://example.com"] },
  email: { pattern: "@", examples: ["name@example.com"] },
};

/** Respells the keywords for which our validators have no check, or no clear message. */
function respelled(_: string, node: Record<string, unknown>): unknown {
  if (typeof node?.format === "string") return { type: node.type, ...FORMATS[node.format] };
  if (typeof node?.const === "string") return { enum: [node.const] };
  if (!Array.isArray(node?.anyOf)) return node;
  // The only choice in these schemas is between types.
  return { ...Object.assign({}, ...node.anyOf), type: node.anyOf.map(({ type }) => type) };
}

function schemaOf(version: string): object {
  const path = `node_modules/@anthropic-ai/mcpb/schemas/mcpb-manifest-v${version}.schema.json`;
  const schema = JSON.parse(readFileSync(path, "utf8"), respelled);
  const { server } = schema.properties;
  // The specification lets a server of type uv go without mcp_config, though the schema does not.
  server.required = server.required.filter((key: string) => key !== "mcp_config");
  server.if = { properties: { type: { const: "uv" } } };
  server.else = { required: ["mcp_config"] };
  return schema;
}

/** The published schemas of an MCP bundle's manifest, by the names of their validators. */
export const BUNDLE_SCHEMAS = Object.fromEntries(
  BUNDLE_VERSIONS.map((version) => [`mcpb-${version}`, schemaOf(version)]),
);
