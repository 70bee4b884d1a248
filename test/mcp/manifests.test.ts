import { expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { cli, folderWith } from "../support/cli.ts";
import { codexServers, manyTools, tool } from "../support/mcp.ts";
import { briefly, lint } from "../support/memory.ts";

const paths = ["tools.json"];

test("an author with no agent holds budget.mcp", async () => {
  const list = manyTools(3);
  const tokens = countTokens(JSON.stringify(list.tools));
  const check = (mcp: number, ...flags: string[]) => {
    const files = {
      "tools.json": JSON.stringify(list),
      "agent-budget.config.json": JSON.stringify({ budget: { mcp } }),
    };
    return cli(folderWith(files), ["lint", "tools.json", ...flags]);
  };
  expect(await check(tokens)).toMatchObject({ code: 0, stdout: expect.stringContaining(`3 tools, ${tokens} tokens`) });
  const { code, stdout } = await check(tokens - 1, "--format", "json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    manifests: [{ path: "tools.json", kind: "tools-list", tools: 3, tokens }],
    findings: [{ rule: "over-budget", agents: [], message: expect.stringContaining("1 over your budget") }],
  });
});

test("budget.mcp holds for a configured server", () => {
  const files = codexServers({ docs: { command: "docs" } });
  const check = (mcp: number) => briefly(files, { tools: { docs: manyTools(3) }, config: { budget: { mcp } } });
  expect(check(100)).toContain(".codex/config.toml:2 error over-budget");
  expect(check(1000).join()).not.toContain("over-budget");
});

test.each(AGENTS.filter((agent) => agent.toolDescriptionCap))("a description is held to the cap of $id", (agent) => {
  const limit = Number(agent.toolDescriptionCap);
  const tools = [tool("fits", "a".repeat(limit)), tool("long", "a".repeat(limit + 1))];
  const { manifests, findings } = lint({ "tools.json": { tools } }, { paths });
  expect(manifests[0]?.descriptionCaps).toContainEqual({ agent: agent.id, agentName: agent.name, limit, toolsOver: 1 });
  expect(findings.filter(({ agents }) => agents.includes(agent.id))).toMatchObject([
    { rule: "truncated-description", line: 12 },
  ]);
});

test("a bundle's count is a lower bound, unless it carries the whole answer", () => {
  const bundle = { manifest_version: "0.3", server: {}, tools: [{ name: "search" }] };
  const _meta = { "com.example": { static_responses: { "tools/list": manyTools(2) } } };
  expect(lint({ "manifest.json": bundle }).manifests).toMatchObject([
    { tools: 1, notCounted: ["the tools' input schemas"] },
  ]);
  expect(lint({ "manifest.json": { ...bundle, _meta } }).manifests).toMatchObject([{ tools: 2, notCounted: [] }]);
});
