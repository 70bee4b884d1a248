import { cached, unique } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { git } from "../files/git.ts";
import { isWithin } from "../files/paths.ts";
import type { History } from "../findings/rule.ts";
import { DAY_SECONDS } from "../prompt/schedule.ts";

const MOST_COMMITS = 5000;

/** The days, counted in UTC, on which commits changed each of these files. Names are relative to the root. */
function changeDays(root: string, names: readonly string[], days: number): Map<string, Set<number>> {
  const today = Math.floor(Date.now() / 1000 / DAY_SECONDS);
  const first = today - days + 1;
  const bounds = [`--max-age=${first * DAY_SECONDS}`, `--max-count=${MOST_COMMITS}`];
  // No name starts with a slash, so it marks a commit. The author's date survives a rebase.
  const shape = ["--format=/%at", "--name-only", "-z", "--relative", "--no-renames", "--no-follow"];
  const log = git(root, ["log", ...bounds, ...shape, "--stdin"], { input: ["HEAD", "--", ...names, ""].join("\n") });
  const changes = new Map<string, Set<number>>();
  let day = 0;
  for (const field of log?.toString().split(/\0\n?/) ?? []) {
    if (field.startsWith("/")) day = Math.floor(Number(field.slice(1)) / DAY_SECONDS);
    else if (field && first <= day && day <= today) cached(changes, field, () => new Set()).add(day);
  }
  return changes;
}

const isShallow = (root: string): boolean => String(git(root, ["rev-parse", "--is-shallow-repository"])) !== "false\n";

/** A link's history is that of its target. */
export function gitHistory(tree: FileTree): History {
  // Trials of remedies ask the same again.
  const answers = new Map<number, Map<string, number>>();
  return (paths, days, leastDays) => {
    const files = paths.flatMap((path) => {
      const real = tree.realPath(path);
      return real && isWithin(real, tree.root) && !real.includes("\n") ? { path, name: tree.show(real) } : [];
    });
    if (files.length === 0) return new Map();
    const known = cached(answers, days, () => new Map<string, number>());
    const names = unique(files.map(({ name }) => name)).filter((name) => !known.has(name));
    const changes = names.length ? changeDays(tree.root, names, days) : undefined;
    for (const name of names) known.set(name, changes?.get(name)?.size ?? 0);
    const busy = files
      .map(({ path, name }) => [path, known.get(name) ?? 0] as const)
      .filter(([, changed]) => changed >= leastDays);
    return new Map(busy.length === 0 || isShallow(tree.root) ? [] : busy);
  };
}
