/** The versions of an MCP bundle's manifest for which the build takes a schema from `@anthropic-ai/mcpb`. */
export const BUNDLE_VERSIONS = ["0.1", "0.2", "0.3", "0.4"] as const;

export type BundleVersion = (typeof BUNDLE_VERSIONS)[number];
