import { list } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { globMatcher } from "../../files/glob.ts";
import { findFiles } from "../../files/search.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Field } from "./loose-fields.ts";

/** A file that a scope such as `*.ts` seems meant for, in a repository whose only such files lie below the top level. */
export function missedBelow(tree: FileTree, patterns: readonly string[]): string | undefined {
  if (patterns.some((pattern) => pattern.includes("/"))) return undefined;
  const matches = globMatcher(patterns, { nonegate: true });
  return tree.list(tree.root).some(({ name }) => matches(name)) ? undefined : findFiles(tree, matches)[0];
}

/** By the docs such a rule never attaches. */
export function topLevelGlobs(agent: AgentName, tree: FileTree, { at, patterns }: Field): Problem[] {
  const missed = missedBelow(tree, patterns);
  if (!missed) return [];
  const message: Message = (agents) => [
    `This scope matches no file in ${agents}, not even ${tree.show(missed)}`,
    "By the docs, a pattern without a folder covers the top level only.",
  ];
  const deep = patterns.map((pattern) => `**/${pattern}`);
  const remedy = { text: `Write ${list(deep, 3)}.` };
  return [{ kind: "ignored-setting", agent, at, subject: "scope", message, remedy, maxSeverity: "info" }];
}
