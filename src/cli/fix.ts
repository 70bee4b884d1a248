import { lazyLibrary } from "../base/built.ts";
import { count } from "../base/words.ts";
import type { LintOptions } from "../compare/check.ts";
import { commit } from "../edits/commit.ts";
import { givenPath, openProject } from "../engine/project.ts";
import type { FileTree } from "../files/file-tree.ts";
import { isGitIgnored } from "../files/search.ts";
import { type Plan, planFixes } from "../fix/plan.ts";
import { redact, whereOf } from "../parse/secrets.ts";
import { printable } from "../reporters/terminal.ts";
import type { Io } from "./io.ts";

const diffLibrary = lazyLibrary<typeof import("diff")>("diff");

export interface FixFlags {
  fix?: boolean;
  fixUnsafe?: boolean;
  fixDryRun?: boolean;
}

/** A patch that `git apply` takes, unless it had to hide a secret or a control character. */
function diffOf(tree: FileTree, { edits }: Plan): string {
  const patches = [...edits].map(([path, text]) => {
    const old = tree.read(path)?.text;
    const [before, after] = [old ?? "", text].map((side) => redact(side, whereOf(path))) as [string, string];
    const { createTwoFilesPatch, FILE_HEADERS_ONLY } = diffLibrary();
    const names = [old === undefined ? "/dev/null" : `a/${tree.show(path)}`, `b/${tree.show(path)}`] as const;
    return createTwoFilesPatch(...names, before, after, undefined, undefined, {
      context: 2,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  return patches.join("").replace(/[^\t\r\n]+/g, printable);
}

/** Makes the fixes and says what it did. In a dry run it only gives their diff. */
export function fix(io: Io, options: LintOptions, { fixUnsafe, fixDryRun }: FixFlags): string {
  const paths = (options.paths ?? []).map((path) => givenPath(path, options));
  const project = openProject(paths, options);
  const plan = planFixes(project, paths, { ...options, isUnsafe: fixUnsafe });
  const { tree } = project;
  const unshared = [...plan.edits.keys()].filter((path) => !tree.exists(path) && isGitIgnored(tree, path));
  const changeOf = (path: string, text: string) => ({
    before: tree.read(path)?.bytes ?? null,
    after: Buffer.from(text),
  });
  if (!fixDryRun) commit(new Map([...plan.edits].map(([path, text]) => [path, changeOf(path, text)])), tree.show);
  const lines = [
    ...plan.applied.map(
      ({ finding, done }) => `${fixDryRun ? "Would have fixed" : "Fixed"} ${finding.path}:${finding.line}: ${done}.`,
    ),
    ...unshared.map(
      (path) => `Git ignores ${tree.show(path)}, so other clones and CI get this fix only if you "git add --force" it.`,
    ),
    ...plan.dropped.map(
      ({ finding }) =>
        `Left ${finding.path}:${finding.line}: its fix did not help, made something worse, or may not be written.`,
    ),
    ...(plan.applied.length + plan.dropped.length ? [] : ["Nothing to fix."]),
    ...(plan.unsafeCount
      ? [`--fix-unsafe would try ${count(plan.unsafeCount, "more change")}, which can alter what an agent does.`]
      : []),
  ];
  io.stderr.write(lines.map((line) => `${printable(line)}\n`).join(""));
  return fixDryRun ? diffOf(tree, plan) : "";
}
