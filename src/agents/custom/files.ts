import { quote } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { glob } from "../../files/glob.ts";
import { isWithin, relative, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";

const isExclusion = (pattern: ConfigNode): boolean => String(pattern.string).startsWith("!");

/** As in our other patterns, a leading slash means the root. */
function absoluteOf(tree: FileTree, pattern: ConfigNode): string {
  const unprefixed = String(pattern.string).replace(/^!?[/\\]*/, "");
  return resolveWritten(unprefixed, tree.root, tree.home);
}

/** A name such as `[id].md` means that file, where there is one. */
function expand(tree: FileTree, path: string): string[] {
  if (tree.isFile(path) || tree.refused.has(path)) return [path];
  const pattern = relative(tree.root, path);
  return glob(tree, tree.isFolder(path) ? `./${pattern}/**` : pattern, tree.root);
}

function matchesNothing(agent: AgentName, { place, string = "" }: ConfigNode): Problem {
  return {
    kind: "ignored-setting",
    agent,
    at: place,
    subject: string,
    message: (agents) => [`${quote(string)} matches no file, so it adds nothing to the size of ${agents}`],
    remedy: { text: "Correct the pattern, which starts from the repository's root, or remove it." },
  };
}

/** The files in loading order: by pattern, then by path. One that several patterns or links lead to comes once. */
export function matchFiles(
  tree: FileTree,
  agent: AgentName,
  patterns: readonly ConfigNode[],
): Loaded & { files: TextFile[] } {
  const files: TextFile[] = [];
  const problems: Problem[] = [];
  const notCounted: string[] = [];
  const excluded = new Set(patterns.filter(isExclusion).flatMap((pattern) => expand(tree, absoluteOf(tree, pattern))));
  const seen = new Set<string>();
  for (const pattern of patterns.filter((candidate) => !isExclusion(candidate))) {
    const absolute = absoluteOf(tree, pattern);
    if (!tree.seesOutside && !isWithin(absolute, tree.root)) {
      notCounted.push(`${pattern.string} (outside the repository)`);
      continue;
    }
    const paths = expand(tree, absolute).filter((path) => !excluded.has(path));
    if (paths.length === 0) problems.push(matchesNothing(agent, pattern));
    for (const path of paths) {
      const real = tree.realPath(path) ?? path;
      if (seen.has(real)) continue;
      seen.add(real);
      const file = tree.read(path);
      if (file) files.push(file);
      else notCounted.push(`${tree.show(path)} (${tree.refused.get(path) ?? "it was not read"})`);
    }
  }
  return { files, problems, notCounted };
}
