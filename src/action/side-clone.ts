import { spawnSync } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { gitAnswer } from "../files/git.ts";
import { headOf, isPartial, Unavailable } from "./checkout.ts";

const TIME_LIMIT_MS = 300_000;
const FETCH_ADVICE = 'Check that the job can reach the remote origin, and that github-token has "contents: read".';

/** Settings in the environment, where no list of processes and no file shows them. */
function withSettings(settings: readonly (readonly [string, string])[]): NodeJS.ProcessEnv {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const pairs = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  const total = String(first + settings.length);
  return { ...process.env, ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: total, GIT_TERMINAL_PROMPT: "0" };
}

/** Git sends the header to the job's own GitHub alone, wherever the remote points. */
function credentials(root: string, token: string): [string, string][] {
  const server = process.env.GITHUB_SERVER_URL;
  const sshCommand = gitAnswer(root, "config", "core.sshCommand");
  const settings: [string, string][] = sshCommand ? [["core.sshCommand", sshCommand]] : [];
  if (!token || !server) return settings;
  const key = `http.${server}/.extraHeader`;
  // The empty value clears earlier headers: GitHub refuses a request that has two.
  return [...settings, [key, ""], [key, `Authorization: Basic ${btoa(`x-access-token:${token}`)}`]];
}

/** A bare repository that takes what the checkout lacks, so that the checkout's depth, refs and config stay as they are. */
export class SideClone {
  readonly #root: string;
  readonly #folder: string;
  readonly #token: string;
  #isMade = false;

  constructor(root: string, folder: string, token: string) {
    this.#root = root;
    this.#folder = folder;
    this.#token = token;
  }

  /** What a command prints there. It starts in the checkout, since a remote may be a relative path. */
  #git(args: readonly string[], env = process.env): { output?: string; complaint: string } {
    const { status, stdout, stderr, error } = spawnSync(
      "git",
      ["-C", this.#root, `--git-dir=${this.#folder}`, ...args],
      { env, encoding: "utf8", timeout: TIME_LIMIT_MS, windowsHide: true },
    );
    return { output: status === 0 ? stdout.trim() : undefined, complaint: error?.message ?? stderr.trim() };
  }

  #make(): void {
    const head = headOf(this.#root);
    const own = (name: string): string =>
      resolve(this.#root, gitAnswer(this.#root, "rev-parse", "--git-path", name) ?? name);
    this.#git(["init", "--bare", `--object-format=${head.length > 40 ? "sha256" : "sha1"}`]);
    // Borrowing the checkout's objects leaves only the difference to download. A partial clone's have holes.
    if (!isPartial(this.#root)) {
      writeFileSync(join(this.#folder, "objects/info/alternates"), `${own("objects")}\n`);
      if (existsSync(own("shallow"))) cpSync(own("shallow"), join(this.#folder, "shallow"));
      this.#git(["update-ref", "refs/heads/checkout", head]);
    }
    // From here on, the git commands of this process see the fetched objects in the checkout too.
    const stores = [JSON.stringify(join(this.#folder, "objects")), process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES];
    process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES = stores.filter(Boolean).join(delimiter);
    this.#isMade = true;
  }

  /** Fetches from the checkout's own remote. */
  fetch(depth: number, refspecs: readonly string[]): void {
    const url = gitAnswer(this.#root, "remote", "get-url", "origin");
    if (!url)
      throw new Unavailable(
        "the checkout has no remote named origin",
        "Check out with actions/checkout, which adds one.",
      );
    if (!this.#isMade) this.#make();
    const { output, complaint } = this.#git(
      ["fetch", "--quiet", "--no-tags", "--no-auto-gc", `--depth=${depth}`, "--", url, ...refspecs],
      withSettings(credentials(this.#root, this.#token)),
    );
    if (output === undefined) throw new Unavailable(`git fetch said "${complaint.split("\n")[0]}"`, FETCH_ADVICE);
  }

  /** Fetches the commit that a ref of the remote names, if it can. */
  tipOf(ref: string): string | undefined {
    try {
      this.fetch(1, [`+${ref}:refs/tip`]);
    } catch (error) {
      if (error instanceof Unavailable) return undefined;
      throw error;
    }
    return this.#git(["rev-parse", "refs/tip"]).output;
  }

  /** Makes sure that a commit and its files can be read. */
  provide(commit: string): string {
    if (isPartial(this.#root) || !gitAnswer(this.#root, "cat-file", "-t", commit)) this.fetch(1, [commit]);
    return commit;
  }

  mergeBase(one: string, other: string): string | undefined {
    return this.#git(["merge-base", one, other]).output;
  }
}
