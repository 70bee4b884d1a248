import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, test, vi } from "vitest";
import { run } from "../../src/cli/run.ts";
import { cli, repositoryWith, writeFiles } from "../support/cli.ts";
import { codexServers, lockText, stub } from "../support/mcp.ts";

vi.setConfig({ testTimeout: 60_000 });

const LOCK = "agent-budget.lock.json";
const DOCS = codexServers({ docs: stub("plain") });
const snapshot = (folder: string) => cli(folder, ["mcp", "snapshot", "--yes"]);
const entries = (folder: string) => JSON.parse(lockText(folder)).servers;
const isMeasured = async (folder: string) => {
  const { prompts } = JSON.parse((await cli(folder, ["report", "--format", "json"])).stdout);
  return prompts[0].sources.find(({ name }) => name === "docs").measured;
};

test("a server is measured until its config changes", async () => {
  const folder = repositoryWith(DOCS);
  expect(await isMeasured(folder)).toBe(false);
  expect(await snapshot(folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("docs: 1 tool, ") });
  expect(await isMeasured(folder)).toBe(true);
  writeFiles(folder, { [LOCK]: `\uFEFF${lockText(folder).replaceAll("\n", "\r\n")}` });
  expect(await isMeasured(folder)).toBe(true);
  writeFiles(folder, codexServers({ docs: stub("paged") }));
  expect(await isMeasured(folder)).toBe(false);
});

test("the servers of all start folders are saved once, sorted, and alike in every checkout", async () => {
  const files = {
    ...codexServers({ zoo: stub("plain"), docs: stub("plain") }),
    "api/AGENTS.md": "Use tabs.",
    "api/.codex/config.toml": codexServers({ api: stub("paged") })[".codex/config.toml"],
  };
  const [one, other] = [repositoryWith(files), repositoryWith(files)];
  expect((await snapshot(one)).stderr).toContain("3 MCP servers");
  await snapshot(`${other}/api`);
  expect(entries(one).map(({ name }) => name)).toEqual(["api", "docs", "zoo"]);
  expect(lockText(other)).toBe(lockText(one));
});

test("without a terminal or --yes nothing starts", async () => {
  const folder = repositoryWith(DOCS);
  expect(await cli(folder, ["mcp", "snapshot"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(existsSync(`${folder}/pids.txt`)).toBe(false);
});

test.each([
  ["y\n", true],
  ["\n", false],
  ["", false],
])("on a terminal, the answer %j starts the servers: %s", async (answer, starts) => {
  const cwd = repositoryWith(DOCS);
  let shown = "";
  const screen = { isTTY: true, write: (text: string) => (shown += text) };
  const stdin = Object.assign(Readable.from([answer]), { isTTY: true });
  expect(await run(["mcp", "snapshot"], { cwd, env: {}, stdin, stdout: screen, stderr: screen })).toBe(starts ? 0 : 2);
  expect(shown).toMatch(/server\.mjs"? plain\n\nGo ahead\?/);
  expect([existsSync(`${cwd}/pids.txt`), shown.includes("Waiting for docs (1 of 1)")]).toEqual([starts, starts]);
});

test("no secret or control code is shown or saved, even when the server echoes it", async () => {
  const docs = { ...stub("echo", "\x1B[2J", "--password", "hunter-two"), env: { DOCS_TOKEN: "open-sesame" } };
  const folder = repositoryWith(codexServers({ docs }));
  const { stdout, stderr } = await snapshot(folder);
  for (const text of ["hunter-two", "open-sesame", "\x1B"])
    expect(stdout + stderr + lockText(folder)).not.toContain(text);
  expect(lockText(folder)).not.toContain("server.mjs");
  expect(entries(folder)[0].tools[0].description).toBe("Uses [hidden] and [hidden]");
});

test("a server that fails keeps its entry, the others are saved, and a removed one goes", async () => {
  const folder = repositoryWith(codexServers({ docs: stub("plain"), gone: stub("plain") }));
  await snapshot(folder);
  const [docs] = entries(folder);
  writeFiles(folder, codexServers({ docs: stub("die"), fresh: stub("plain") }));
  expect((await snapshot(folder)).code).toBe(2);
  expect(entries(folder)).toEqual([docs, expect.objectContaining({ name: "fresh" })]);
});

test("entries of other agents and of the home folder are kept", async () => {
  const servers = [
    { name: "home", fingerprint: "1", agents: ["codex"], user: true, tools: [] },
    { name: "other", fingerprint: "2", agents: ["openclaw"], tools: [] },
  ];
  const folder = repositoryWith({ ...DOCS, [LOCK]: JSON.stringify({ version: 1, servers }) });
  await snapshot(folder);
  expect(entries(folder)).toEqual([expect.objectContaining({ name: "docs" }), ...servers]);
});

test.each([
  ["", "not valid JSON"],
  ['{\n<<<<<<< HEAD\n"version": 1}', `${LOCK}:2: not valid JSON`],
  ['{"version": 1, "servers": [{}]}', 'servers[0] needs the key "name"'],
  ['{"version": 2}', "needs a newer agent-budget"],
])("the lock file %j stops both commands and is left alone", async (text, cause) => {
  const folder = repositoryWith({ ...DOCS, [LOCK]: text });
  for (const result of [await snapshot(folder), await cli(folder, ["lint"])]) {
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect([lockText(folder), existsSync(`${folder}/pids.txt`)]).toEqual([text, false]);
});

test("with no server, no lock file is written", async () => {
  const folder = repositoryWith({ "AGENTS.md": "Use tabs." });
  expect(await snapshot(folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("No MCP server") });
  expect(existsSync(`${folder}/${LOCK}`)).toBe(false);
});

const CLAUDE_DOCS = JSON.stringify({ mcpServers: { docs: stub("plain") } });

test.each([
  [".mcp.json", CLAUDE_DOCS, CLAUDE_DOCS.replace(/}$/, ",}"), 1],
  [".codex/config.toml", DOCS[".codex/config.toml"], `${DOCS[".codex/config.toml"]}x = `, 5],
])("a broken %s is named, and the lock file keeps its entries", async (path, whole, broken, line) => {
  const folder = repositoryWith({ [path]: whole });
  await snapshot(folder);
  const before = lockText(folder);
  writeFiles(folder, { [path]: broken });
  expect(await snapshot(folder)).toMatchObject({ code: 2, stderr: expect.stringContaining(`${path}:${line}: `) });
  expect(lockText(folder)).toBe(before);
});

test("each removal is announced with its cause", async () => {
  const folder = repositoryWith(codexServers({ docs: stub("plain"), gone: stub("plain") }));
  await snapshot(folder);
  writeFiles(folder, codexServers({ docs: stub("paged") }));
  expect((await snapshot(folder)).stdout.match(/^Removed.*/gm)).toEqual([
    `Removed the old list of docs from ${LOCK}, because its config has changed.`,
    `Removed gone from ${LOCK}, because no agent starts it any more.`,
  ]);
});
