// The build compiles each of these to `NAME-validator`. All are open to keys that they do not know.

const string = { type: "string" };
const text = (maxLength?: number): object => ({ type: "string", minLength: 1, ...(maxLength && { maxLength }) });
const listOf = (items: object): object => ({ type: "array", items });
const object = (required: string[], properties: Record<string, object> = {}): object => ({
  type: "object",
  required,
  properties: { ...Object.fromEntries(required.map((key) => [key, {}])), ...properties },
});

const toolList = object(["tools"], {
  tools: listOf(
    object(["name", "inputSchema"], {
      name: text(),
      title: string,
      description: string,
      inputSchema: object(["type"], { type: { enum: ["object"] }, properties: object([]), required: listOf(string) }),
      outputSchema: object([]),
      annotations: object([]),
    }),
  ),
  instructions: string,
});

const namedInputs = listOf(object(["name"], { name: text() }));
const transport = (types: string[], required: string[]): object =>
  object(required, { type: { enum: types }, url: text(), headers: namedInputs });

const registryEntry = object(["name", "description", "version"], {
  name: { ...text(200), pattern: "^[A-Za-z0-9.-]+/[\\w.-]+$", examples: ["io.github.owner/server"] },
  description: text(100),
  version: text(255),
  repository: object([], { url: string }),
  websiteUrl: string,
  packages: listOf(
    object(["registryType", "identifier", "transport"], {
      registryType: text(),
      identifier: text(),
      version: { type: "string", pattern: "^(?!latest$)[^\\s^~<>=*][^\\s*]*$", examples: ["1.2.3"] },
      transport: transport(["stdio", "streamable-http", "sse"], ["type"]),
      runtimeArguments: listOf(object([])),
      packageArguments: listOf(object([])),
      environmentVariables: namedInputs,
    }),
  ),
  remotes: listOf(transport(["streamable-http", "sse"], ["type", "url"])),
});

const bundle = object(["name", "version", "description", "author", "server"], {
  name: text(),
  version: text(),
  description: string,
  author: object(["name"], { name: string }),
  server: object(["type", "entry_point"], {
    type: { enum: ["node", "python", "binary", "uv"] },
    entry_point: string,
    mcp_config: object(["command"], {
      command: string,
      args: listOf(string),
      env: { type: "object", additionalProperties: string },
    }),
  }),
  tools: listOf(object(["name"], { name: text(), description: string })),
  tools_generated: { type: "boolean" },
});

/** As much as the agents' models rely on. */
const usableList = {
  tools: listOf(object(["name"], { name: string, description: string, inputSchema: object([]), _meta: object([]) })),
  instructions: string,
};

const lock = object(["version", "servers"], {
  version: { enum: [1] },
  servers: listOf(
    object(["name", "fingerprint", "agents", "tools"], {
      name: string,
      fingerprint: string,
      agents: listOf(string),
      ...usableList,
    }),
  ),
});

export const MCP_SCHEMAS = {
  "tools-list": toolList,
  "server-json": registryEntry,
  mcpb: bundle,
  "usable-list": object(["tools"], usableList),
  lock,
};
