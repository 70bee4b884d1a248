import { list } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { globMatcher } from "../../files/glob.ts";
import { findFiles } from "../../files/search.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Field } from "./loose-fields.ts";

/** A scope such as `*.ts` in a repository whose only such files lie deeper, so that the rule never attaches. */
export function topLevelGlobs(agent: AgentName, tree: FileTree, { at, patterns }: Field): Problem[] {
  if (patterns.some((pattern) => pattern.includes("/"))) return [];
  const matches = globMatcher(patterns, { nonegate: true });
  if (tree.list(tree.root).some(({ name }) => matches(name))) return [];
  const [missed] = findFiles(tree, matches);
  if (!missed) return [];
  const message: Message = (agents) => [
    `This scope matches no file in ${agents}, not even ${tree.show(missed)}`,
    "By the docs, a pattern without a folder covers the top level only.",
  ];
  const deep = patterns.map((pattern) => `**/${pattern}`);
  const remedy = { text: `Write ${list(deep, 3)}.` };
  return [{ kind: "ignored-setting", agent, at, subject: "scope", message, remedy, maxSeverity: "info" }];
}
