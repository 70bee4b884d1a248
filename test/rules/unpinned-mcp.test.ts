import { ruleTable } from "../support/rule-table.ts";

const row = (line: string, name?: string) => ({
  files: { "opencode.json": { mcp: { docs: { type: "local", command: line.split(" ") } } } },
  finds: name ? ["opencode.json:3 info"] : [],
  says: name ? [`"${name}"`] : [],
});

ruleTable("unpinned-mcp", {
  "a pinned package": row("npx -y @acme/docs@1.4.2"),
  "a pinned Python package": row("uvx docs==1.4.2"),
  "the project's own code": row("npx tsx server.ts"),
  "deferred tools": { files: { ".mcp.json": { mcpServers: { docs: { command: "npx", args: ["-y", "docs"] } } } } },
  "no version": row("npx -y @acme/docs", "@acme/docs"),
  "a tag": row("cmd /c npx docs@latest", "docs@latest"),
  "a range": row("pnpm dlx docs@^1.2.0", "docs@^1.2.0"),
  "an image": row("docker run -i acme/docs:latest", "acme/docs:latest"),
});
