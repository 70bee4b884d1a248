import { appendFileSync, chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { optimizeSession } from "../../src/commands/optimize.ts";
import { openSession } from "../../src/engine/open.ts";
import { cli, posixTest, repositoryWith } from "../support/cli.ts";
import { SECTION, TITLE } from "../support/optimize.ts";

const TEXT = TITLE + SECTION.table("Modules", 34_000);
const FILES = { "AGENTS.md": TEXT, ".codex/config.toml": "" };

posixTest("text from a private file lands in a private file", async () => {
  const root = repositoryWith(FILES);
  chmodSync(`${root}/AGENTS.md`, 0o600);
  await cli(root, ["optimize", "--write"]);
  expect(statSync(`${root}/docs/agents/modules.md`).mode & 0o777).toBe(0o600);
});

posixTest("a read-only file is named as the reason why nothing moves", async () => {
  const root = repositoryWith(FILES);
  chmodSync(`${root}/AGENTS.md`, 0o444);
  expect(await cli(root, ["optimize", "--write"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Nothing moves out of AGENTS.md, since it is read-only."),
  });
});

test("a file that changes after it was read stops the whole write", () => {
  const root = repositoryWith(FILES);
  const session = openSession([root], { cwd: root, env: {} });
  session.analyze();
  appendFileSync(`${root}/AGENTS.md`, "One more line.\n");
  expect(() => optimizeSession(session, { write: true })).toThrow("it changed after it was read. Nothing was changed.");
  expect(readFileSync(`${root}/AGENTS.md`, "utf8")).toBe(`${TEXT}One more line.\n`);
  expect(existsSync(`${root}/docs`)).toBe(false);
});
