import { lazyModule } from "../base/built.ts";

const childProcess = lazyModule<typeof import("node:child_process")>("node:child_process");

const TIME_LIMIT_MS = 30_000;
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** Given on the command line, these beat whatever the repository's config says. */
const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "diff.autoRefreshIndex=false",
  "log.showSignature=false",
  "submodule.recurse=false",
  // A configured log format can ask for a signature check too.
  ...["gpg", "gpg.x509", "gpg.ssh"].map((section) => `${section}.program=`),
];

/** No setting turns these off for every driver, so the commands that use them take flags. */
const DIFF_COMMAND = /^(?:log|show|diff(?:-\w+)?)$/;
const DIFF_FLAGS = ["--no-ext-diff", "--no-textconv"];

const ENVIRONMENT = {
  GIT_NO_LAZY_FETCH: "1",
  // Older versions ignore the line above. An empty list forbids every transport, whatever the config allows.
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_LITERAL_PATHSPECS: "1",
  // A caller's own choice of these would clash with the line above.
  GIT_GLOB_PATHSPECS: "0",
  GIT_ICASE_PATHSPECS: "0",
  // A hook sets these for its own folder, and `root` may be another. Its GIT_INDEX_FILE stays: that is what is staged.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
};

/**
 * What a git command prints, or undefined when git is missing, fails or passes a limit. Paths are literal.
 * Use it for commits, trees, blobs and the index. A command that compares the working tree (`status`, a plain `diff`)
 * runs the repository's filters, which nothing turns off.
 */
export function git(
  root: string,
  [command = "", ...args]: readonly string[],
  { input }: { input?: string | Buffer } = {},
): Buffer | undefined {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  const flags = DIFF_COMMAND.test(command) ? DIFF_FLAGS : [];
  // With `-C` and not `cwd`, since Windows would look for git.exe in that folder first.
  const { status, error, stdout } = childProcess().spawnSync(
    "git",
    ["-C", root, "--no-pager", ...settings, command, ...flags, ...args],
    {
      input,
      env: { ...process.env, ...ENVIRONMENT },
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIME_LIMIT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    },
  );
  return status === 0 && !error ? stdout : undefined;
}

/** What a git command prints, as trimmed text. Undefined when that is nothing. */
export function gitAnswer(root: string, ...args: string[]): string | undefined {
  return git(root, args)?.toString().trim() || undefined;
}

/** The entries that `git ls-files` gives with these flags. */
export function gitFiles(root: string, ...flags: string[]): string[] {
  return (
    git(root, ["ls-files", "-z", ...flags])
      ?.toString()
      .split("\0")
      .filter(Boolean) ?? []
  );
}
