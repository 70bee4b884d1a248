import { count, list, number } from "../base/words.ts";
import type { ManifestSummary } from "../findings/result.ts";
import { colorsOf, printable, type Terminal, table } from "./terminal.ts";

const KIND_NAMES = { "tools-list": "MCP tool list", mcpb: "MCP bundle", "server-json": "MCP registry entry" };

function describeSize({ tools, tokens, notCounted }: ManifestSummary): string {
  if (tools === null || tokens === null) return "unknown; agent-budget mcp snapshot -- COMMAND lists them";
  return `${count(tools, "tool")}, ${notCounted.length ? "at least " : ""}${count(tokens, "token")}`;
}

/** A manifest's size, and whose caps on a tool's description it passes. */
export function formatManifest(manifest: ManifestSummary, terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const { path, kind, descriptionCaps, notCounted } = manifest;
  const caps = descriptionCaps.map(({ agentName, limit, toolsOver }, index) => [
    index === 0 ? "Descriptions" : "",
    `${toolsOver ? `${number(toolsOver)} over` : "all within"} ${agentName}'s cap of ${count(limit, "character")}`,
  ]);
  const rows = [["Tools", describeSize(manifest)], ...caps];
  if (notCounted.length) rows.push(["Not counted", list(notCounted)]);
  return [
    `${bold(printable(path))} (${KIND_NAMES[kind]})`,
    ...table(
      rows.map(([label = "", text = ""]) => [dim(label), text]),
      { columns: terminal.columns, indent: "  " },
    ),
  ];
}
