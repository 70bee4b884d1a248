// Rule files as editors load them: always, for some paths, or when asked for.

import { list } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { globMatcher, isSimpleEnough } from "../../files/glob.ts";
import { basename, child, isWithin, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "./agent.ts";
import { type Loaded, merged } from "./loaded.ts";
import type { Field } from "./loose-fields.ts";
import { looseFields } from "./loose-fields.ts";
import { fileSource, listedSource } from "./sources.ts";
import { missedBelow } from "./top-level-globs.ts";

/** The files under a folder, depth first and by name. A folder that two links lead to is entered once. */
export function filesUnder(tree: FileTree, folder: string, entered = new Set<string>()): string[] {
  const real = tree.realPath(folder);
  if (real === undefined || entered.has(real)) return [];
  entered.add(real);
  const paths = tree.list(folder).map(({ name }) => child(folder, name));
  return paths.flatMap((path) => (tree.isFolder(path) ? filesUnder(tree, path, entered) : path));
}

export function readAll(tree: FileTree, paths: readonly string[]): TextFile[] {
  return paths.flatMap((path) => tree.read(path) ?? []);
}

/** Parts a text at the commas that are outside braces. */
export function splitPatterns(text: string): string[] {
  return (text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((pattern) => pattern.trim()).filter(Boolean);
}

export function patternTrigger(tree: FileTree, { at, patterns }: Field): Trigger {
  const { root } = tree;
  let matcher: ((path: string) => boolean) | undefined;
  const matches = (path: string): boolean => {
    // A negated pattern in a list would match nearly every path.
    matcher ??= globMatcher(
      patterns.map((pattern) => pattern.replace(/^\.?\//, "")),
      { nonegate: true },
    );
    return isWithin(path, root) && matcher(relative(root, path));
  };
  // Where the editor may match a file that we do not, the patterns are not to be judged by `matches`.
  const isExact = patterns.every(isSimpleEnough) && !missedBelow(tree, patterns);
  const scope = isExact ? { at, patterns } : undefined;
  return { when: `a file that matches ${list(patterns, 3, "or")} is read`, matches, scope };
}

export function folderTrigger(tree: FileTree, folder: string): Trigger {
  return { when: `a file under ${tree.show(folder)} is read`, matches: (path) => isWithin(path, folder) };
}

/** With no trigger a source is in the first request. It loses its trigger once a read has brought it in. */
export function arrival({ reads }: AgentContext, trigger?: Trigger): Pick<Source, "load" | "trigger"> {
  if (!trigger) return { load: "start" };
  return reads.some((path) => trigger.matches?.(path)) ? { load: "on-demand" } : { load: "on-demand", trigger };
}

/** A file without its frontmatter. */
export function bodySource(context: AgentContext, file: TextFile, trigger?: Trigger): Source {
  const kept = [[frontmatterOf(file)?.bodyStart ?? 0, file.text.length]] as const;
  return fileSource(file, { kept, ...arrival(context, trigger) });
}

/** The name and description by which the model can ask for a file. */
export function entrySource(
  file: TextFile,
  name: string,
  options: Partial<Pick<Source, "kind" | "load" | "trigger">>,
): Source {
  const { text = "", at } = looseFields(file).get("description") ?? {};
  return listedSource(file, {
    ...options,
    name,
    text: `${name}: ${text}`,
    descriptionChars: text.length,
    line: at?.line,
  });
}

/** Whole files. No vendor says that a link or an exact copy is sent twice, so we do not. */
export function distinctFiles(files: readonly TextFile[]): Loaded {
  return merged(
    files.map((file): Loaded => {
      const first = files.find(({ text }) => text === file.text) ?? file;
      if (first === file) return { sources: [fileSource(file)] };
      const because = `it is the same as ${basename(first.path)}, which we take to be sent once`;
      return {
        passedOver: [{ path: file.path, reason: "shadowed", by: first.path, because, isNormal: true }],
        assumed: ["that identical files are sent once"],
      };
    }),
  );
}

/** A README, or a page that a rule points to, sits among the rules without being one. */
export function isCompanion(path: string, rules: readonly TextFile[]): boolean {
  const name = basename(path);
  const isNamedIn = ({ text }: TextFile): boolean =>
    text
      .split(name)
      .slice(1)
      .some((after) => !/^\w/.test(after));
  return /^(?:readme|changelog|license)\b/i.test(name) || rules.some(isNamedIn);
}
