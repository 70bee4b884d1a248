import { SEVERITIES } from "../findings/finding.ts";
import type { Rule } from "../findings/rule.ts";
import { DEFAULT_WORKLOAD, type Workload } from "../prompt/workload.ts";
import { CONFIG_VERSION } from "./config.ts";

type Schema = Record<string, unknown>;

function object(properties: Record<string, Schema>, description?: string): Schema {
  return { type: "object", description, properties, additionalProperties: false };
}

function tokens(description: string): Schema {
  return { type: "integer", minimum: 0, description: `The maximum tokens for ${description}.` };
}

function globs(description: string): Schema {
  return { type: "array", items: { type: "string", minLength: 1 }, description };
}

function ruleSetting({ summary, options }: Rule): Schema {
  const level = { $ref: "#/definitions/level" };
  const thresholds = Object.entries(options).map(([name, value]) => [
    name,
    { type: "number", minimum: 0, default: value },
  ]);
  const withOptions = {
    type: "array",
    items: [level, object(Object.fromEntries(thresholds))],
    minItems: 1,
    maxItems: 2,
  };
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  return { description: summary, if: { type: "array" }, then: withOptions, else: level };
}

function customAgent(): Schema {
  const limit = (description: string): Schema => ({ type: "integer", minimum: 1, description });
  const properties = {
    files: { ...globs("Glob patterns for the files that it sends, in loading order."), minItems: 1 },
    unit: {
      enum: ["chars", "bytes", "tokens"],
      default: "chars",
      description: 'What the limits count: "chars" (code points), "bytes" (UTF-8) or "tokens" (o200k, file by file).',
    },
    fileLimit: limit("The maximum that it sends of one file."),
    totalLimit: limit("The maximum that it sends of all files together, after each is cut to its own limit."),
    builtinTokens: {
      type: "integer",
      minimum: 0,
      description: "The size of its own prompt and tools. They come first, and count against neither limit.",
    },
  };
  return { ...object(properties), required: ["files"] };
}

function modelRates(): Schema {
  const rate = (of: string): Schema => ({ type: "number", minimum: 0, description: `Dollars for a million ${of}.` });
  const properties = {
    input: rate("tokens of uncached input"),
    output: rate("tokens of output, thinking included"),
    cacheRead: rate("tokens read from the cache"),
    cacheWrite: rate("tokens written to the cache"),
    cacheWrite1h: rate("tokens written to the cache for an hour"),
  };
  return { ...object(properties), required: ["input", "output"] };
}

function workload(): Schema {
  const amount = (
    key: keyof Workload,
    description: string,
    bounds: Schema = { minimum: 0 },
  ): Record<string, Schema> => ({
    [key]: { type: "number", ...bounds, default: DEFAULT_WORKLOAD[key], description },
  });
  return object(
    {
      ...amount("people", "How many people use the agent."),
      ...amount("sessionsPerDay", "How many conversations each of them starts on a working day."),
      ...amount("requestsPerSession", "How many requests a conversation makes. Each tool call leads to one.", {
        minimum: 1,
      }),
      ...amount("daysPerMonth", "The working days in a month.", { minimum: 0, maximum: 31 }),
    },
    "How much the agents are used, for the figures in dollars a month.",
  );
}

/** The JSON Schema of our config. The build writes it to `dist/schema.json` and compiles it with ajv. */
export function configSchema(agentIds: readonly string[], rules: readonly Rule[]): Schema {
  const version = {
    type: "string",
    pattern: "^\\d+(\\.\\d+)*([-+].+)?$",
    description: "The version in use.",
    examples: ["2026.3.28"],
  };
  const agent = { ...object({ version }), type: ["boolean", "object"] };
  const perFile = {
    file: tokens("the text that is sent from any one file"),
    mcp: tokens("the tools of any one MCP server or saved tool list"),
  };
  const override = object({
    files: globs("The files that this applies to."),
    rules: { $ref: "#/definitions/rules" },
    budget: object(perFile),
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "agent-budget config",
    ...object({
      $schema: { type: "string", description: "The path of the JSON Schema, for completion in your editor." },
      version: { enum: [CONFIG_VERSION], description: "The version of this format. It is 1 when absent." },
      agents: object(
        Object.fromEntries(agentIds.map((id) => [id, agent])),
        "The agents to check instead of the detected ones. If every entry is false, the others are still detected.",
      ),
      customAgents: { type: "object", additionalProperties: customAgent(), description: "Your own agents, by name." },
      budget: object(
        {
          ...perFile,
          project: tokens("all that the repository adds to the base prompt"),
          total: tokens("the whole base prompt"),
          growth: tokens("what a change adds to the base prompt, a plugin or an MCP tool list, with --base"),
          plugin: tokens("what any one of the repository's plugins adds to its users' base prompt"),
          dollars: {
            type: "number",
            minimum: 0,
            description: "The most US dollars that the base prompt of any one agent or profile may cost in a month.",
          },
        },
        "Your own limits. All but dollars are in o200k tokens.",
      ),
      workload: workload(),
      prices: { type: "object", additionalProperties: modelRates(), description: "Your own prices, by model id." },
      ignore: globs("Paths that get no findings and are not used as start folders."),
      startFolders: globs("Start folders to check although they are left out by default, such as examples."),
      rules: { $ref: "#/definitions/rules", description: "The level and options of each rule, by its id." },
      overrides: {
        type: "array",
        items: { ...override, required: ["files"] },
        description: "Other rule settings and budgets for some paths. Later entries win.",
      },
    }),
    definitions: {
      level: { enum: [...SEVERITIES, "off"] },
      rules: object(Object.fromEntries(rules.map((rule) => [rule.id, ruleSetting(rule)]))),
    },
  };
}
