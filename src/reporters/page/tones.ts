import type { SourceDetail } from "../../findings/result.ts";
import { isEntry } from "./loss.ts";

/** The classes that colour a source, each with its name in a legend. */
export const TONES = { file: "Your files", listing: "Listings and MCP tools", builtin: "Built into the agent" };

export function toneOf(source: SourceDetail): keyof typeof TONES {
  if (source.path === undefined) return "builtin";
  return isEntry(source) || source.kind === "mcp" ? "listing" : "file";
}
