const PROSE_KEYS = new Set(["system", "instructions", "text", "content", "output"]);

/** What a request holds, whatever its wire format. */
export interface Sent {
  prose: string;
  /** The tool definitions as compact JSON. */
  tools: string;
}

export function sentIn(body: unknown): Sent {
  const prose: string[] = [];
  const tools: unknown[] = [];
  const walk = (value: unknown, key: string): void => {
    if (key === "tools") tools.push(...[value].flat());
    else if (typeof value === "string" && PROSE_KEYS.has(key)) prose.push(value);
    else if (Array.isArray(value)) for (const item of value) walk(item, key);
    else if (value && typeof value === "object") for (const [name, item] of Object.entries(value)) walk(item, name);
  };
  walk(body, "");
  return { prose: prose.join("\n"), tools: JSON.stringify(tools) };
}

/** Agents also make side requests, such as for a title. Those have no tools. */
export const isMain = (body: unknown): boolean => sentIn(body).tools !== "[]";

export interface Request {
  url: string;
  body: { model?: string; stream?: boolean };
}
