import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { git } from "../../src/files/git.ts";
import { folderWith, git as plainGit, repositoryWith, writeFiles } from "../support/cli.ts";

afterEach(() => vi.unstubAllEnvs());

function committed(files = {}) {
  const root = repositoryWith({ "a.md": "one\n", ...files });
  plainGit(root, "add", ".");
  plainGit(root, "commit", "-qm", "First");
  return root;
}

test("gives the output, and takes input", () => {
  const root = committed();
  expect(String(git(root, ["cat-file", "--batch"], { input: "HEAD:a.md\n" }))).toMatch(/ blob 4\none\n/);
});

test("gives nothing when git fails or is missing", () => {
  const root = committed();
  expect(git(root, ["show", "HEAD:b.md"])).toBeUndefined();
  expect(git(`${root}/gone`, ["log"])).toBeUndefined();
  vi.stubEnv("PATH", folderWith());
  expect(git(root, ["log"])).toBeUndefined();
});

test("takes paths literally", () => {
  const root = committed({ "[a].md": "two\n" });
  expect(String(git(root, ["ls-files", "--", "[a].md"]))).toBe("[a].md\n");
});

test("reads a hook's index, and the repository at the root", () => {
  const root = committed({ "b.md": "two\n" });
  vi.stubEnv("GIT_INDEX_FILE", `${root}/.git/next-index`);
  plainGit(root, "add", "b.md");
  vi.stubEnv("GIT_DIR", `${root}/elsewhere`);
  expect(String(git(root, ["ls-files"]))).toBe("b.md\n");
});

describe.skipIf(process.platform === "win32")("the repository's config runs no program", () => {
  function signHead(root: string) {
    const commit = plainGit(root, "cat-file", "commit", "HEAD");
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----";
    writeFiles(root, { signed: commit.replace("\n\n", `\n${signature}\n\n`) });
    plainGit(root, "update-ref", "HEAD", plainGit(root, "hash-object", "-w", "-t", "commit", "signed"));
  }

  test.each([
    ["fsmonitor", { "core.fsmonitor": "SCRIPT" }, ["ls-files", "--others"]],
    ["a hook", { "core.hooksPath": "FOLDER" }, ["read-tree", "HEAD"]],
    ["an external diff", { "diff.external": "SCRIPT" }, ["diff", "--cached"]],
    ["a diff driver", { "diff.own.command": "SCRIPT" }, ["diff", "--cached"]],
    ["textconv", { "diff.own.textconv": "SCRIPT" }, ["log", "-p"]],
    ["a signature check", { "log.showSignature": "true", "gpg.program": "SCRIPT" }, ["log"]],
    ["a log format", { "format.pretty": "%G?", "gpg.openpgp.program": "SCRIPT" }, ["log"]],
    [
      "a lazy fetch",
      {
        "remote.origin.promisor": "true",
        "remote.origin.url": "FOLDER",
        "remote.origin.uploadpack": "SCRIPT",
        "protocol.file.allow": "always",
      },
      ["cat-file", "-p", "1".repeat(40)],
    ],
  ])("%s", (_, config, args) => {
    const folder = folderWith({ "post-index-change": '#!/bin/sh\ntouch "$(dirname "$0")/marker"\n' });
    const [script, marker] = [`${folder}/post-index-change`, `${folder}/marker`];
    chmodSync(script, 0o755);
    const root = committed({ ".gitattributes": "*.md diff=own\n" });
    signHead(root);
    writeFiles(root, { "a.md": "changed\n" });
    plainGit(root, "add", "a.md");
    for (const [key, value] of Object.entries(config)) {
      plainGit(root, "config", key, value.replace("SCRIPT", script).replace("FOLDER", folder));
    }

    spawnSync("git", args, { cwd: root, env: { ...process.env, GIT_NO_LAZY_FETCH: "0" } });
    expect(existsSync(marker), "plain git runs it").toBe(true);
    rmSync(marker);
    git(root, args);
    expect(existsSync(marker)).toBe(false);
  });
});
