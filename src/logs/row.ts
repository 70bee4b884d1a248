/** A JSON object from a log. Nothing about its fields is promised. */
export type Row = Readonly<Record<string, unknown>>;

const EMPTY: Row = {};

export const UNKNOWN_MODEL = "unknown";

export function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asRow(value: unknown): Row {
  return isRow(value) ? value : EMPTY;
}

export function asRows(value: unknown): Row[] {
  return Array.isArray(value) ? value.filter(isRow) : [];
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** From an ISO date, or from seconds or milliseconds since 1970. */
export function asTime(value: unknown): number | undefined {
  const time = typeof value === "number" ? (value < 1e11 ? value * 1000 : value) : Date.parse(asText(value) ?? "");
  return time > 0 && time < 1e14 ? time : undefined;
}
