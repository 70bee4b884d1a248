import { cached, unique } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { describeCost } from "../engine/describe-cost.ts";
import { analyzeProject, modelProject } from "../engine/lint.ts";
import type { ModelOptions } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import { suppressedRules } from "../engine/suppressions.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child, isWithin, resolve } from "../files/paths.ts";
import type { Store } from "../files/store.ts";
import type { TextFile } from "../files/text-file.ts";
import type { DetailedLintResult, PromptSummary } from "../findings/result.ts";
import { LOCK_FILE, readLock } from "../manifests/lock.ts";
import { LENIENT_JSON, parseJson } from "../parse/json.ts";
import { previousIn, sourceChanges } from "../prompt/previous.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { totalsOf } from "../prompt/totals.ts";
import { BASELINE_FILE } from "./baseline.ts";
import { rulesBehind, sortOut } from "./known-findings.ts";
import { renamesBetween } from "./renames.ts";

export interface Base {
  ref: string;
  commit: string;
  tree: FileTree;
  /** The absolute path of a config that was given by name. */
  configPath?: string;
}

/** Our own files whose meaning differs between the trees. A change could loosen its own check there. */
function changedChecks({ tree: before, configPath }: Base, after: FileTree): string[] {
  const meaning = (tree: FileTree, path: string): string | undefined => {
    const file = tree.read(path);
    const node = file && parseJson(file, LENIENT_JSON).node;
    return path.endsWith("/package.json")
      ? JSON.stringify(node?.get("agentBudget")?.value)
      : node
        ? JSON.stringify(node.value)
        : file?.text;
  };
  const usual = [CONFIG_FILE, "package.json", BASELINE_FILE].map((name) => child(after.root, name));
  const paths = unique([...usual, ...(configPath && isWithin(configPath, after.root) ? [configPath] : [])]);
  return paths.filter((path) => meaning(before, path) !== meaning(after, path)).map(after.show);
}

/** A lock file that is broken in the base must not stop the change that mends it, so the present one stands in. */
function withSoundLock(before: FileTree, after: FileTree): FileTree {
  try {
    readLock(before);
    return before;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
  const storeOf = (path: string): Store => (path === child(after.root, LOCK_FILE) ? after : before).store;
  return before.over({
    kindOf: (path) => storeOf(path).kindOf(path),
    list: (folder) =>
      before.store.list(folder).filter(({ name }) => name !== LOCK_FILE || after.exists(child(folder, name))),
    linkTarget: (path) => storeOf(path).linkTarget(path),
    size: (path) => storeOf(path).size(path),
    read: (path) => storeOf(path).read(path),
  });
}

/** The files that are sent and have gained a comment which turns a rule off. */
function newlySuppressing(before: FileTree, after: FileTree, prompts: readonly Prompt[]): string[] {
  const files = unique(prompts.flatMap(({ sources }) => sources.flatMap(({ file }) => file ?? [])));
  const hasGained = (file: TextFile): boolean => {
    const now = suppressedRules(file);
    const earlier = now.length ? suppressedRules(before.read(file.path)) : [];
    return now.length > earlier.length || now.some((rules) => !earlier.includes(rules));
  };
  return files.filter(hasGained).map(({ path }) => after.show(path));
}

/** Lints both trees under the present config, and keeps what is new or worse. */
export function lintAgainst(
  base: Base,
  project: Project,
  paths: readonly string[],
  options: ModelOptions,
): DetailedLintResult {
  const { tree } = project;
  const before = modelProject(
    { ...project, tree: withSoundLock(base.tree, tree) },
    [tree.root, ...paths.filter((path) => base.tree.exists(path))],
    options,
  );
  const earlierPaths = unique(before.prompts.flatMap(({ sources }) => sources)).flatMap(({ path }) =>
    path ? tree.show(path) : [],
  );
  const earlierPath = renamesBetween(base.tree, tree, earlierPaths);
  const answers = new Map<string, string>();
  const earlierAbsolute = (path: string): string =>
    cached(answers, path, () => {
      const earlier = earlierPath(tree.show(path));
      return earlier === tree.show(path) ? path : resolve(tree.root, earlier);
    });
  const previous = previousIn(before.prompts, earlierAbsolute);
  const { result, prompts } = analyzeProject(project, paths, options, previous);
  const known = before.judge(rulesBehind(result.findings));
  const renames = renamesBetween(base.tree, tree, [...known.map(({ path }) => path), ...earlierPaths]);

  const withChange = (summary: PromptSummary, index: number): PromptSummary => {
    const prompt = prompts[index] as Prompt;
    const earlier = previous(prompt);
    const previousTotal = totalsOf(earlier, tree.root).total;
    const changes = sourceChanges(earlier, prompt, earlierAbsolute).map(({ path, tokens }) => ({
      path: path && tree.show(path),
      tokens,
    }));
    return {
      ...summary,
      tokens: { ...summary.tokens, previousTotal },
      previousCost: describeCost(earlier, previousTotal),
      changes,
    };
  };
  return {
    ...result,
    prompts: result.prompts.map(withChange),
    findings: sortOut(result.findings, known, renames).fresh,
    base: {
      ref: base.ref,
      commit: base.commit,
      changedChecks: [...changedChecks(base, tree), ...newlySuppressing(base.tree, tree, prompts)],
    },
  };
}
