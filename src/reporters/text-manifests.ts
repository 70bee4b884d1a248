import { count, list, number } from "../base/words.ts";
import type { ManifestSummary } from "../findings/result.ts";
import { describeToolChanges, signed } from "./changes.ts";
import { colorsOf, printable, type Terminal, table } from "./terminal.ts";
import { formatServerCosts } from "./text-servers.ts";

const KIND_NAMES = { "tools-list": "MCP tool list", mcpb: "MCP bundle", "server-json": "MCP registry entry" };

function describeSize({ tools, tokens, notCounted }: ManifestSummary): string {
  if (tools === null || tokens === null) return "unknown; agent-budget mcp snapshot -- COMMAND lists them";
  return `${count(tools, "tool")}, ${notCounted.length ? "at least " : ""}${count(tokens, "token")}`;
}

function changeRows({ tokens, previousTokens, changes = [] }: ManifestSummary): string[][] {
  if (tokens === null || previousTokens === undefined) return [];
  if (tokens === previousTokens && changes.length === 0) return [["Change", "none"]];
  const tools = printable(describeToolChanges(changes));
  const growth = tokens - previousTokens;
  return [["Change", `${signed(growth)} ${Math.abs(growth) === 1 ? "token" : "tokens"}${tools && `: ${tools}`}`]];
}

/** A manifest's size, its cost in each agent, and whose caps on a tool's description it passes. */
export function formatManifest(manifest: ManifestSummary, terminal: Terminal): string[] {
  const { bold, dim } = colorsOf(terminal);
  const { path, kind, descriptionCaps, notCounted } = manifest;
  const caps = descriptionCaps.map(({ agentName, limit, toolsOver }, index) => [
    index === 0 ? "Descriptions" : "",
    `${toolsOver ? `${number(toolsOver)} over` : "all within"} ${agentName}'s cap of ${count(limit, "character")}`,
  ]);
  const rows = [["Tools", describeSize(manifest)], ...changeRows(manifest), ...caps];
  if (notCounted.length) rows.push(["Not counted", list(notCounted)]);
  const costs = formatServerCosts(manifest.agents, manifest.tools ?? 0, terminal);
  return [
    `${bold(printable(path))} (${KIND_NAMES[kind]})`,
    ...table(
      rows.map(([label = "", text = ""]) => [dim(label), text]),
      { columns: terminal.columns, indent: "  " },
    ),
    ...(costs.length ? ["", ...costs] : []),
  ];
}
