import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { onTestFinished, test } from "vitest";
import { run } from "../../src/cli/run.ts";
import { dirname, resolve } from "../../src/files/paths.ts";

export const BUILT_CLI = resolve("dist/cli.js");

/** For a test that needs links, FIFOs or file modes on disk, which Windows lacks. */
export const posixTest = test.skipIf(process.platform === "win32");

export function writeFiles(folder: string, files: Record<string, string | Buffer | { link: string }>) {
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
}

/** A folder on disk that is removed after the test. */
export function folderWith(files: Parameters<typeof writeFiles>[1] = {}) {
  const folder = resolve(realpathSync.native(mkdtempSync(resolve(tmpdir(), "agent-budget-"))));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function git(cwd: string, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

export function repositoryWith(files: Parameters<typeof writeFiles>[1] = {}) {
  const folder = folderWith(files);
  git(folder, "init", "-q", "-b", "main");
  return folder;
}

/** Runs the command line in this process. */
export async function cli(cwd: string, args: string[], { env = {}, isTTY = false, columns = 0 } = {}) {
  const output = { stdout: "", stderr: "" };
  const stream = (name: keyof typeof output) => ({ isTTY, columns, write: (text: string) => (output[name] += text) });
  const code = await run(args, { cwd, env, stdout: stream("stdout"), stderr: stream("stderr") });
  return { code, ...output };
}

/** Runs the command line with the rights of an ordinary user, since no file mode stops root. */
export async function cliWithoutRoot(cwd: string, args: string[]) {
  if (process.getuid?.() !== 0) return cli(cwd, args);
  // That user may be unable to read our own build, so a run on a copy first loads all that is needed.
  const copy = folderWith();
  cpSync(cwd, copy, { recursive: true });
  await cli(copy, args);
  process.seteuid(1234);
  return cli(cwd, args).finally(() => process.seteuid(0));
}

/** Writes these files into a repository, commits all that has changed, and returns the repository. */
export function commitFiles(root: string, files = {}) {
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", "change");
  return root;
}
