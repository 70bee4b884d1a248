import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { differences } from "../../src/snapshot/compare-lock.ts";
import { cli, repositoryWith, writeFiles } from "../support/cli.ts";
import { codexServers, lockText, stub, tool } from "../support/mcp.ts";

vi.setConfig({ testTimeout: 60_000 });

const LOCK = "agent-budget.lock.json";
const check = (folder: string) => cli(folder, ["mcp", "snapshot", "--check", "--yes"]);
const offering = (...tools) => ({ "list.json": JSON.stringify({ tools }) });

test("--check fails until the lock file matches the server, and never writes", async () => {
  const folder = repositoryWith({ ...codexServers({ docs: stub("file") }), ...offering(tool("search")) });
  expect(await check(folder)).toMatchObject({ code: 1, stdout: expect.stringContaining("docs: it is not in the") });
  expect(existsSync(`${folder}/${LOCK}`)).toBe(false);

  await cli(folder, ["mcp", "snapshot", "--yes"]);
  const saved = `\uFEFF${lockText(folder).replaceAll("\n", "\r\n")}`;
  writeFiles(folder, { [LOCK]: saved });
  expect(await check(folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("is up to date") });

  writeFiles(folder, offering(tool("search"), tool("fetch")));
  expect(await check(folder)).toMatchObject({ code: 1, stdout: expect.stringContaining('"fetch" was added') });

  writeFiles(folder, codexServers({ docs: stub("die") }));
  expect(await check(folder)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("incomplete") });
  expect(lockText(folder)).toBe(saved);
});

test.each([
  [[], "--yes"],
  [["--", "./server"], "takes no command"],
])("--check with %j starts nothing", async (args, advice) => {
  const folder = repositoryWith(codexServers({ docs: stub("plain") }));
  const { code, stderr } = await cli(folder, ["mcp", "snapshot", "--check", ...args]);
  expect([code, stderr, existsSync(`${folder}/pids.txt`)]).toEqual([2, expect.stringContaining(advice), false]);
});

const ENTRY = { name: "docs", fingerprint: "1", agents: ["codex"], tools: [tool("a"), tool("b")] };

test.each([
  [{ tools: [] }, 'the tools "a" and "b" were removed'],
  [{ tools: [tool("a"), tool("b", "Other words")] }, 'the tool "b" was changed'],
  [{ tools: [tool("b"), tool("a")] }, "its tools come in another order"],
  [{ instructions: "Be brief" }, "its instructions have changed"],
  [{ hasResources: true }, "it now offers resources"],
  [{ agents: ["codex", "cursor"] }, "it is now used by codex and cursor, but was saved for codex"],
  [{ user: true }, "it is now configured outside the repository"],
  [{ fingerprint: "2" }, "its config has changed"],
  [undefined, "it is in the lock file, but no agent starts it any more"],
])("difference %# is put in words", (change, words) => {
  expect(differences([ENTRY], change ? [{ ...ENTRY, ...change }] : [])).toEqual([`docs: ${words}.`]);
});
