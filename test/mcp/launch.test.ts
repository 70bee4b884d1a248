import { realpathSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { resolve } from "../../src/files/paths.ts";
import { cli, repositoryWith, writeFiles } from "../support/cli.ts";
import { lockText, stub } from "../support/mcp.ts";
import { openclawHome } from "../support/openclaw.ts";

vi.setConfig({ testTimeout: 60_000 });

const asJson = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, value]) => [path, typeof value === "string" ? value : JSON.stringify(value)]),
  );
const snapshot = (folder: string) => cli(folder, ["mcp", "snapshot", "--yes"]);
const entries = (folder: string) => JSON.parse(lockText(folder)).servers;
const servers = (docs) => ({ mcpServers: { docs } });

test("Claude Code's variables reach a server, are shown first, and leave its fingerprint alone", async () => {
  const folder = repositoryWith(asJson({ ".mcp.json": servers(stub("environment", `\${REGION}`)), "CLAUDE.md": "Hi" }));
  await snapshot(folder);
  const [{ fingerprint }] = entries(folder);
  writeFiles(folder, asJson({ ".claude/settings.json": { env: { REGION: "north", DOCS_TOKEN: "open-sesame" } } }));
  expect((await snapshot(folder)).stderr).toContain("from the settings: REGION=north DOCS_TOKEN=[hidden]\n");
  const description = `${resolve(realpathSync(folder))} north north`;
  expect(entries(folder)).toMatchObject([{ fingerprint, tools: [{ description }] }]);
});

const DIES = stub("die");

test.each([
  ["does not run headersHelper", { ".mcp.json": servers({ type: "http", url: "no address", headersHelper: "sign" }) }],
  ["uses WebSocket", { ".mcp.json": servers({ type: "ws", url: "ws://" }) }],
  ["does not read envFile", { ".cursor/mcp.json": servers({ ...DIES, envFile: ".env" }) }],
  ["does not read envFile", { ".vscode/mcp.json": { servers: { docs: { ...DIES, envFile: ".env" } } } }],
  ["cannot ask for an input", { ".vscode/mcp.json": { servers: { docs: stub("die", `\${input:key}`) } } }],
  ["does not read .env", { ".gemini/settings.json": servers(DIES), ".env": "A=1" }],
])("failure %# says: %s", async (hint, files) => {
  const result = await snapshot(repositoryWith(asJson(files)));
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(hint) });
});

const CLAUDE = { "CLAUDE.md": "Hi", ".mcp.json": servers(stub("plain")) };
const AMONG_SKILLS = ".claude/skills/kit/.claude-plugin/plugin.json";
const openclaw = (manifest) =>
  openclawHome(
    {},
    { ".openclaw/extensions/kit/openclaw.plugin.json": manifest, ".openclaw/extensions/kit/index.js": "" },
    { mcp: { servers: { docs: stub("plain") } }, plugins: { entries: { kit: { enabled: true } } } },
  );

test.each(
  Object.entries({
    "its author's own": { ...CLAUDE, ".claude-plugin/plugin.json": "{ broken" },
    "with broken JSON": { ...CLAUDE, [AMONG_SKILLS]: "{ broken" },
    "with a bad name": { ...CLAUDE, [AMONG_SKILLS]: { name: "two words" } },
    "of OpenClaw, with broken JSON": openclaw("{ broken"),
    "of OpenClaw, with no schema": openclaw('{ "id": "kit" }'),
  }),
)("a dropped plugin, %s, does not hold up other servers", async (_, files) => {
  const folder = repositoryWith(asJson(files));
  expect((await cli(folder, ["lint"])).stdout).toContain("invalid-config");
  const { stdout, stderr } = await snapshot(folder);
  expect(stdout + stderr).toContain("docs: 1 tool");
});
