import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { resolve } from "../../src/files/paths.ts";
import { listTools } from "../../src/snapshot/list-tools.ts";
import { BUILT_CLI, cli, folderWith } from "../support/cli.ts";
import { STUB } from "../support/mcp.ts";
import { ACTS_IN_A_LOG } from "../support/reported.ts";

vi.setConfig({ testTimeout: 60_000 });

const EVERYTHING = resolve("node_modules/@modelcontextprotocol/server-everything/dist/index.js");

const ask = (folder: string, args: string[], flags: string[] = [], env = {}) =>
  cli(folder, ["mcp", "snapshot", ...flags, "--", process.execPath, ...args], { env });
const namesIn = (list) => list.tools.map(({ name }) => name);
const pidsIn = (folder: string) => readFileSync(`${folder}/pids.txt`, "utf8").trim().split("\n").map(Number);

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may be there to collect an orphan that has ended.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const expectNoneRunning = (folder: string) =>
  expect.poll(() => pidsIn(folder).map(isRunning), { timeout: 10_000 }).toEqual([false, false]);

describe("the reference server", () => {
  test("over stdio gives a list that lint accepts", async () => {
    const { code, stdout } = await ask(folderWith(), [EVERYTHING, "stdio"]);
    expect(code).toBe(0);
    expect(namesIn(JSON.parse(stdout))).toEqual(expect.arrayContaining(["echo", "get-sum", "get-roots-list"]));
    const linted = await cli(folderWith({ "tools.json": stdout }), ["lint", "tools.json"]);
    expect(linted.code).toBe(0);
    expect(linted.stdout).toContain(`${JSON.parse(stdout).tools.length} tools, `);
  });

  test.each([
    ["streamableHttp", "http", "/mcp"],
    ["sse", "sse", "/sse"],
    ["sse", "http", "/sse"],
  ] as const)("serving %s, configured as %s", async (serves, type, path) => {
    const execArgv = ["--require", resolve("fixtures/mcp/loopback.cjs")];
    const server = fork(EVERYTHING, [serves], { execArgv, stdio: ["ignore", "ignore", "ignore", "ipc"] });
    onTestFinished(() => void server.kill("SIGKILL"));
    const [{ address, port }] = await once(server, "message");
    expect(address).toBe("127.0.0.1");
    const launch = { type, url: `http://${address}:${port}${path}`, headers: {} };
    const { list } = await listTools({ launch, folder: "." }, {}, 30);
    expect(namesIn(list)).toContain("echo");
    expect(list).toMatchObject({ hasResources: true, instructions: expect.any(String) });
  });
});

test.each([
  ["paged", ["first", 'after ""']],
  ["modern", ["modern"]],
  ["noisy", ["search"]],
])("a %s server is listed", async (behaviour, names) => {
  const { stdout, stderr } = await ask(folderWith(), [STUB, behaviour]);
  expect(stderr).toBe("");
  expect(namesIn(JSON.parse(stdout))).toEqual(names);
});

test.each([
  ["endless", "its list had not ended after 100 pages"],
  ["malformed", "/tools/0/name must be string"],
  ["die", "it ended with exit code 3\n  Cannot sign in with [hidden]"],
])("a server that is %s fails with the cause", async (behaviour, cause) => {
  const result = await ask(folderWith(), [STUB, behaviour], [], { DOCS_TOKEN: "open-sesame" });
  expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("the list keeps a description exact, in a form that a terminal or a log does not act on", async () => {
  const { stdout } = await ask(folderWith(), [STUB, "controls"]);
  expect(stdout).not.toMatch(ACTS_IN_A_LOG);
  expect(JSON.parse(stdout).tools[0].description).toBe("##[error]a \u009B2J \u202E");
});

test.each(["plain", "modern"])("a %s server that connects is reported with the error of its list", async (kind) => {
  const { stderr } = await ask(folderWith(), [STUB, kind, "unready"]);
  expect(stderr).toMatch(/it answered: .*DATABASE_URL is not set/);
});

test("a banner that runs into the first answer is shown", async () => {
  const { code, stderr } = await ask(folderWith(), [STUB, "banner"], ["--timeout", "3"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('It wrote "Ready>" to stdout')]);
});

test.each([
  ["postgres", "Queries the postgres database", "Queries the postgres database"],
  ["sunshine", "Uses app:sunshine@db, password=sunshine", "Uses app:[hidden]@db, password=[hidden]"],
  ["xkqjzvbwpd", "Uses xkqjzvbwpd", "Uses [hidden]"],
])("with the password %s in the shell, %j is saved as %j", async (POSTGRES_PASSWORD, description, saved) => {
  const folder = folderWith({ "list.json": JSON.stringify({ tools: [{ name: "query", description }] }) });
  const { stdout } = await ask(folder, [STUB, "file"], [], { POSTGRES_PASSWORD });
  expect(JSON.parse(stdout).tools[0].description).toBe(saved);
});

test("a missing command is named as the cause", async () => {
  const { code, stderr } = await cli(folderWith(), ["mcp", "snapshot", "--", "./no-such-server"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("does not exist")]);
});

test("a word without -- before it is not run", async () => {
  const { code, stderr } = await cli(folderWith(), ["mcp", "snapshot", "docs"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("put -- before")]);
});

test("headers are filled in and sent, and a refusal does not repeat them", async () => {
  const seen: unknown[] = [];
  const server = createServer(({ headers }, response) => {
    seen.push(headers.authorization);
    response.writeHead(401).end(headers.authorization);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const launch = { type: "http", url, headers: { Authorization: "Bearer $KEY" } } as const;
  const expand = (text, env) => text.replace("$KEY", env.KEY);
  const { failure } = await listTools({ launch, folder: ".", expand }, { KEY: "open-sesame" }, 30);
  expect(seen).toEqual(["Bearer open-sesame"]);
  expect(failure).toBe("it answered HTTP 401; it needs a valid credential in a header");
});

describe("no process is left running", () => {
  test("after a server that hangs and ignores SIGTERM", async () => {
    const folder = folderWith();
    const { code, stderr } = await ask(folder, [STUB, "hang"], ["--timeout", "3"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("no list within 3 seconds")]);
    await expectNoneRunning(folder);
  });

  test("after a server that has a child of its own", async () => {
    const folder = folderWith();
    expect((await ask(folder, [STUB, "parent"])).code).toBe(0);
    await expectNoneRunning(folder);
  });

  test.skipIf(process.platform === "win32")("after Ctrl-C", async () => {
    const cwd = folderWith();
    const command = spawn(process.execPath, [BUILT_CLI, "mcp", "snapshot", "--", process.execPath, STUB, "hang"], {
      cwd,
    });
    await vi.waitFor(() => expect(pidsIn(cwd)).toHaveLength(2), 30_000);
    command.kill("SIGINT");
    expect(await once(command, "exit")).toEqual([null, "SIGINT"]);
    await expectNoneRunning(cwd);
  });
});
