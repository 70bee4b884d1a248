import { describe, expect, test } from "vitest";
import { fingerprintOf } from "../../src/manifests/fingerprint.ts";
import { heavyParts } from "../../src/manifests/heavy-parts.ts";
import { formatReportText } from "../../src/reporters/report-text.ts";
import { formatText } from "../../src/reporters/text.ts";
import { cli, repositoryWith } from "../support/cli.ts";
import { codexServers, manyTools, stub, tool } from "../support/mcp.ts";
import { lint, linted, report, sessionOf } from "../support/memory.ts";

const terminal = { columns: 200, color: false };
const words = (length: number) => "word ".repeat(length).trim();
const before = { tools: [tool("search"), tool("old"), tool("same"), tool("short", words(12))] };
const after = { tools: [tool("search", words(103)), tool("same"), tool("short", words(10)), tool("fresh", words(40))] };
const kindsOf = (changes) => changes.map(({ name, change }) => `${name} ${change}`);
const KINDS = ["search grown", "fresh added", "old removed", "short shrunk"];

/** A config, and a lock file that holds these tools for its server. */
function measured(files, list) {
  const session = sessionOf(files);
  const [server] = session.analyze().prompts[0].sources.flatMap(({ server }) => server ?? []);
  const entry = { name: server.name, fingerprint: fingerprintOf(session.tree, server), agents: [], ...list };
  return { ...files, "agent-budget.lock.json": { version: 1, servers: [entry] } };
}

describe("the tools that a change moves", () => {
  const config = codexServers({ docs: { command: "docs" } });
  const toolsOf = (files, earlier) =>
    lint(files, { before: earlier }).prompts[0].changes.flatMap(({ tools }) => tools ?? []);

  test("are listed for a configured server, and count against budget.growth", () => {
    const options = { before: measured(config, before), config: { budget: { growth: 50 } } };
    const result = linted(measured(config, after), options);
    const [{ path, tools }] = result.prompts[0].changes;
    expect([path, kindsOf(tools)]).toEqual([".codex/config.toml", KINDS]);
    expect(tools[0]).toEqual({ server: "docs", name: "search", change: "grown", tokens: 99 });
    expect(formatText(result, terminal)).toContain("MCP tools: search grown (+99), fresh added (+");
    expect(result.findings.find(({ rule }) => rule === "over-budget").details.join()).toContain(
      '"search" has grown (+99)',
    );
  });

  test("leave out those that the agent filters or defers", () => {
    const filtered = codexServers({ docs: { command: "docs", enabled_tools: ["search"] } });
    expect(kindsOf(toolsOf(measured(filtered, after), measured(filtered, before)))).toEqual(["search grown"]);
    const deferred = { ".codex/config.toml": '[mcp_servers.docs]\ncommand = "docs"\n' };
    expect(toolsOf(measured(deferred, after), measured(deferred, before))).toEqual([]);
  });

  test("are not called removed when their server is only unmeasured", () => {
    expect(toolsOf(config, measured(config, before))).toEqual([]);
  });

  test("are listed where a swap leaves the total as it was", () => {
    const [was, is] = ["read", "write"].map((name) => measured(config, { tools: [tool(name)] }));
    expect(kindsOf(toolsOf(is, was))).toEqual(["read removed", "write added"]);
  });

  test("are listed for a saved list, and count against budget.growth", () => {
    const options = { before: { "tools.json": before }, paths: ["tools.json"], config: { budget: { growth: 50 } } };
    const result = linted({ "tools.json": after }, options);
    expect(kindsOf(result.manifests[0].changes)).toEqual(KINDS);
    expect(formatText(result, terminal)).toMatch(/Change +\+\d+ tokens: search grown \(\+99\), fresh added/);
    expect(result.findings.map(({ rule }) => rule)).toEqual(["over-budget"]);
    expect(linted({ "tools.json": before }, options).findings).toEqual([]);
  });
});

test("a saved list that is linted by itself does not make the agents' files seem lost", () => {
  const files = { "tools.json": before, "CLAUDE.md": "Run the tests.\n" };
  expect(lint(files, { before: files, paths: ["tools.json"] }).leftOut.errorsOutsidePaths).toBe(0);
});

describe("what is heavy", () => {
  const owner = { type: "string", description: words(40) };
  const repo = { type: "object", properties: { owner } };
  const taking = (name, properties) => ({ name, inputSchema: { type: "object", properties } });
  const briefly = (tools) => heavyParts(tools).map(({ kind, name, copies, values }) => [kind, name, copies, values]);

  test("is a large enum, however deep, and the outermost repeated definition", () => {
    const zones = { type: "array", items: { enum: Array.from({ length: 200 }, (_, index) => `zone${index}`) } };
    const tools = [taking("a", { repo, zones }), taking("b", { repo }), taking("c", { repo })];
    expect(briefly(tools)).toEqual([
      ["enum", "zones", 1, 200],
      ["repeated", "repo", 3, undefined],
    ]);
  });

  test("is not a short enum, a bare type, or a malformed schema", () => {
    const small = { id: { type: "string" }, state: { enum: ["open", "closed"] }, odd: null, text: "x" };
    expect(briefly(Array.from({ length: 60 }, (_, index) => taking(`t${index}`, small)))).toEqual([]);
  });
});

describe("a saved list", () => {
  const list = manyTools(50);
  const costs = (options = {}) =>
    lint({ "tools.json": list }, { paths: ["tools.json"], ...options }).manifests[0].agents;

  test("is tried in each agent that a repository can give a server", () => {
    expect(costs().map(({ agent, delivery }) => `${agent} ${delivery}`)).toEqual([
      "codex none",
      "openclaw none",
      "claude-code names",
      "opencode eager",
      "gemini-cli eager",
      "droid names",
      "pi none",
      "claw-code eager",
      "cursor names",
      "copilot eager",
      "copilot eager",
      "windsurf eager",
      "antigravity eager",
    ]);
  });

  test("costs what the same tools cost as a configured server", () => {
    const files = { "opencode.json": { mcp: { server: { type: "local", command: ["x"] } } } };
    const [configured] = report(files, { tools: { server: list } }).servers[0].agents;
    expect(costs({ agents: ["opencode"] })).toMatchObject([{ tokens: configured.tokens, toolsDescribed: 50 }]);
  });

  test("follows the model that the user names", () => {
    expect(costs({ agents: ["codex"], model: "gpt-4.1" })).toMatchObject([{ delivery: "eager" }]);
  });
});

describe("report", () => {
  test("ranks the tools of a saved list", async () => {
    const folder = repositoryWith({ "tools.json": `\uFEFF${JSON.stringify(after)}` });
    const [server] = JSON.parse((await cli(folder, ["report", "tools.json", "--format", "json"])).stdout).servers;
    expect(server.tools.map(({ name }) => name)).toEqual(["search", "fresh", "short", "same"]);
    expect(server.tools[0]).toMatchObject({ descriptionTokens: 103, schemaTokens: 5 });
    const { stdout } = await cli(folder, ["report", "tools.json"]);
    expect(stdout).toMatch(/Claude Code +\d+ +deferred, with their names sent/);
    expect(stdout).toMatch(/search +\d+ +103 +5 /);
  });

  test("shows the largest tools of each measured server", () => {
    const result = report(codexServers({ docs: { command: "docs" }, other: { command: "other" } }), {
      tools: { docs: manyTools(20) },
    });
    expect(result.servers.map(({ name }) => name)).toEqual(["docs"]);
    expect(formatReportText(result, terminal)).toMatch(/and 15 smaller ones.*\n.*report --server docs/);
  });

  test("takes a configured server by its name", async () => {
    const folder = repositoryWith(codexServers({ docs: stub("plain") }));
    expect((await cli(folder, ["report", "--server", "docs"])).stderr).toContain("is not measured");
    await cli(folder, ["mcp", "snapshot", "--yes"]);
    expect((await cli(folder, ["report", "--server", "docs"])).stdout).toMatch(/Codex +\d+ +sent at once[\s\S]*search/);
    expect((await cli(folder, ["report", "--server", "dcos"])).stderr).toContain('no MCP server named "dcos"');
  });

  test.each([
    [["AGENTS.md"], "is not a folder, a saved MCP tool list or an MCP manifest"],
    [["empty-tools.json"], "empty-tools.json:1:"],
    [["tools.json", "--all"], "--all does not apply"],
    [["tools.json", "--server", "docs"], "either a file or --server"],
    [["tools.json", "--output", "tools.json"], "tools.json"],
  ])("refuses %j", async (args, message) => {
    const folder = repositoryWith({
      "AGENTS.md": "Text.\n",
      "empty-tools.json": "",
      "tools.json": JSON.stringify(after),
    });
    expect(await cli(folder, ["report", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
