const STRING = { type: "string" };
const STRING_TABLE = { type: "object", additionalProperties: STRING };
const REMOTE = { url: STRING, headers: STRING_TABLE, headersHelper: STRING };
const STDIO = {
  command: { type: "string", minLength: 1 },
  args: { type: "array", items: STRING },
  env: STRING_TABLE,
  toolCallTimeoutMs: { type: "integer", minimum: 0 },
};

const has = (key: string, schema: object = {}): object => ({
  type: "object",
  required: [key],
  properties: { [key]: schema },
});

/** Any key but these makes claw-code drop the server. */
function only(needed: string, properties: object): object {
  const common = { type: STRING, required: { type: "boolean" } };
  return { type: "object", required: [needed], properties: { ...common, ...properties }, additionalProperties: false };
}

const when = (condition: object, then: object, otherwise?: object): object => ({
  if: condition,
  then,
  ...(otherwise && { else: otherwise }),
});

const HTTP = only("url", { ...REMOTE, oauth: { type: "object" } });
const BY_TYPE = {
  stdio: only("command", STDIO),
  http: HTTP,
  sse: HTTP,
  ws: only("url", REMOTE),
  sdk: only("name", { name: STRING }),
  "claudeai-proxy": only("url", { url: STRING, id: STRING }),
};

export const SERVER_SCHEMA = {
  type: "object",
  properties: { type: { enum: Object.keys(BY_TYPE) } },
  ...when(
    has("type"),
    { allOf: Object.entries(BY_TYPE).map(([type, schema]) => when(has("type", { const: type }), schema)) },
    when(has("url"), HTTP, BY_TYPE.stdio),
  ),
};
