import { cached, unique } from "../base/collections.ts";
import type { Tool } from "../prompt/server.ts";
import { countTokens } from "../tokens/count.ts";

/** A part of the input schemas that is worth trimming. */
export interface HeavyPart {
  kind: "enum" | "repeated";
  /** The parameter or definition that holds it, where it first appears. */
  name: string;
  /** The tools that have it. */
  tools: string[];
  copies: number;
  /** Of all copies together. */
  tokens: number;
  /** For an enum. */
  values?: number;
}

const LEAST_VALUES = 20;
const LEAST_TOOLS = 3;
const LEAST_TOKENS = 100;
/** A parameter as short as `{"type":"string"}` cannot be written in less. */
const LEAST_COPY_TOKENS = 15;
const DEEPEST = 32;

const NAMED_SCHEMAS = ["properties", "$defs", "definitions"];
const INNER_SCHEMAS = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];

type Schema = Record<string, unknown>;

interface Copy {
  tool: string;
  name: string;
  schema: Schema;
  /** The schema that holds it. Absent for a tool's whole input. */
  parent?: Copy;
}

const isSchema = (value: unknown): value is Schema => typeof value === "object" && value !== null;

/** A schema and all those within it, outer ones first. */
function* within(copy: Copy, depth = 0): Iterable<Copy> {
  yield copy;
  if (depth === DEEPEST) return;
  const { tool, schema } = copy;
  const named = NAMED_SCHEMAS.flatMap((key) => (isSchema(schema[key]) ? Object.entries(schema[key]) : []));
  const unnamed = INNER_SCHEMAS.flatMap((key) => schema[key]).map((inner) => [copy.name, inner] as const);
  for (const [name, inner] of [...named, ...unnamed])
    if (isSchema(inner)) yield* within({ tool, name, schema: inner, parent: copy }, depth + 1);
}

/** Copies by their text. */
function alike(copies: readonly Copy[], partOf: (schema: Schema) => unknown): Map<string, Copy[]> {
  const groups = new Map<string, Copy[]>();
  for (const copy of copies) cached(groups, JSON.stringify(partOf(copy.schema)), () => []).push(copy);
  return groups;
}

function heavyPart(kind: HeavyPart["kind"], text: string, copies: readonly Copy[]): HeavyPart {
  const tools = unique(copies.map(({ tool }) => tool));
  return { kind, name: copies[0]?.name ?? "", tools, copies: copies.length, tokens: countTokens(text) * copies.length };
}

const valuesOf = (schema?: Schema): number => (Array.isArray(schema?.enum) ? schema.enum.length : 0);

function largeEnums(all: readonly Copy[]): HeavyPart[] {
  const holders = all.filter(({ schema }) => valuesOf(schema) >= LEAST_VALUES);
  return [...alike(holders, (schema) => schema.enum)].map(([text, copies]) => ({
    ...heavyPart("enum", text, copies),
    values: valuesOf(copies[0]?.schema),
  }));
}

/** Only the outermost of them, since the parts of a repeated definition repeat with it. */
function repeatedDefinitions(all: readonly Copy[]): HeavyPart[] {
  const isShared = (copies: readonly Copy[]): boolean => unique(copies.map(({ tool }) => tool)).length >= LEAST_TOOLS;
  const inner = all.filter(({ parent, schema }) => parent && valuesOf(schema) < LEAST_VALUES);
  const groups = [...alike(inner, (schema) => schema)].filter(([, copies]) => isShared(copies));
  const repeated = new Set(groups.flatMap(([, copies]) => copies));
  return groups.flatMap(([text, copies]) => {
    const outermost = copies.filter(({ parent }) => !parent || !repeated.has(parent));
    return isShared(outermost) && countTokens(text) >= LEAST_COPY_TOKENS ? heavyPart("repeated", text, outermost) : [];
  });
}

/** The large enums and the definitions that many tools repeat, heaviest first. */
export function heavyParts(tools: readonly Tool[]): HeavyPart[] {
  const all = tools.flatMap(({ name, inputSchema }) =>
    isSchema(inputSchema) ? [...within({ tool: name, name, schema: inputSchema })] : [],
  );
  return [...largeEnums(all), ...repeatedDefinitions(all)]
    .filter(({ tokens }) => tokens >= LEAST_TOKENS)
    .sort((a, b) => b.tokens - a.tokens);
}
