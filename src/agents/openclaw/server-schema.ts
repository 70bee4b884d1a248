export const SERVER_SCHEMA = {
  type: "object",
  properties: {
    command: { type: "string" },
    args: { type: "array", items: { type: "string" } },
    env: { type: "object" },
    url: { type: "string" },
    headers: { type: "object" },
    enabled: { type: "boolean" },
  },
};
