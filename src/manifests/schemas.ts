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

// The registry publishes its schema in no package. This holds what its version 2025-12-11 and its own checks require.

const boolean = { type: "boolean" };
const like = (pattern: string, example: string): object => ({ type: "string", pattern, examples: [example] });
const address = like("^[A-Za-z][A-Za-z0-9+.-]*:", "https://example.com");
/** Asks more of an object whose `key` has one of these values. */
const where = (key: string, values: string[], demand: object): object => ({
  if: { not: object([key], { [key]: { enum: values } }) },
  else: demand,
});

const NOT_ONE_VERSION = [
  "latest$",
  "\\*$",
  "[\\^~<>=]+ ?v?\\d",
  "v?[\\d.]+(?: - ?| ?\\|\\| ?)v?\\d",
  "v?(?:\\d+\\.){1,2}[xX*](?:\\.|$)",
];
const oneVersion = { ...text(255), ...like(`^(?!${NOT_ONE_VERSION.join("|")})`, "1.2.3") };

const inputKeys = {
  description: string,
  format: { enum: ["string", "number", "boolean", "filepath"] },
  value: string,
  default: string,
  placeholder: string,
  choices: listOf(string),
  isRequired: boolean,
  isSecret: boolean,
};
const variables = { type: "object", additionalProperties: object([], inputKeys) };
const namedInputs = listOf(object(["name"], { ...inputKeys, variables, name: text() }));

const argument = {
  ...object(["type"], {
    ...inputKeys,
    variables,
    type: { enum: ["positional", "named"] },
    name: string,
    valueHint: string,
    isRepeated: boolean,
  }),
  allOf: [
    where("type", ["named"], object(["name"])),
    where("type", ["positional"], { if: object(["valueHint"]), else: object(["value"]) }),
  ],
};

const REMOTE_TYPES = ["streamable-http", "sse"];
const transport = (types: string[]): object => ({
  ...object(["type"], { type: { enum: types }, headers: namedInputs, variables }),
  ...where("type", REMOTE_TYPES, object(["url"], { url: like("^(?:https?://|\\{)\\S+$", "https://example.com/mcp") })),
});

const registryPackage = {
  ...object(["registryType", "identifier", "transport"], {
    registryType: text(),
    registryBaseUrl: address,
    identifier: text(),
    version: oneVersion,
    fileSha256: like("^[a-f0-9]{64}$", "0123456789abcdef".repeat(4)),
    transport: transport(["stdio", ...REMOTE_TYPES]),
    runtimeHint: string,
    runtimeArguments: listOf(argument),
    packageArguments: listOf(argument),
    environmentVariables: namedInputs,
  }),
  ...where("registryType", ["mcpb"], object(["fileSha256"])),
};

const icon = object(["src"], {
  src: { ...address, maxLength: 255 },
  mimeType: { enum: ["png", "jpeg", "jpg", "svg+xml", "webp"].map((kind) => `image/${kind}`) },
  sizes: listOf(like("^(?:\\d+x\\d+|any)$", "48x48")),
  theme: { enum: ["light", "dark"] },
});

const registryEntry = object(["name", "description", "version"], {
  name: { ...text(200), ...like("^[A-Za-z0-9.-]+/[\\w.-]+$", "io.github.owner/server") },
  title: text(100),
  description: text(100),
  version: oneVersion,
  repository: object(["url", "source"], { url: address, source: string, id: string, subfolder: string }),
  websiteUrl: address,
  icons: listOf(icon),
  packages: listOf(registryPackage),
  remotes: listOf(transport(REMOTE_TYPES)),
  _meta: object([]),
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
  "usable-list": object(["tools"], usableList),
  lock,
};
