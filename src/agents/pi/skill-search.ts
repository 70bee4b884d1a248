import type { FileTree } from "../../files/file-tree.ts";
import { globMatcher } from "../../files/glob.ts";
import { ignoresPath } from "../../files/ignore-files.ts";
import { basename, child, dirname, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { readAll } from "../shared/file-lists.ts";
import { IGNORE_FILES } from "./data.ts";

export interface SkillRoot {
  path: string;
  /** Any Markdown file with a description is a skill: at the top of Pi's own folders, and below the top of shared ones. */
  looseFiles: "top" | "below";
  /** The `skills` setting that applies, and the folder that its patterns start from. */
  patterns: readonly string[];
  base: string;
}

/** Whether the setting lets a skill through: `-path` beats `+path`, which beats `!glob`. */
export function isEnabled(path: string, { patterns, base }: SkillRoot): boolean {
  if (patterns.length === 0) return true;
  const paths = basename(path) === "SKILL.md" ? [path, dirname(path)] : [path];
  const exact = paths.flatMap((each) => [each, relative(base, each)]);
  const signed = (sign: string): string[] => patterns.flatMap((each) => (each[0] === sign ? each.slice(1) : []));
  const names = (sign: string): boolean => signed(sign).some((each) => exact.includes(each.replace(/^\.\//, "")));
  const isExcluded = [...exact, ...paths.map((each) => basename(each))].some(globMatcher(signed("!")));
  return !names("-") && (names("+") || !isExcluded);
}

/** The files that Pi opens under a root, and the skills that an ignore file hides from it. */
export function searchRoot(tree: FileTree, root: SkillRoot): { paths: string[]; passedOver: PassedOver[] } {
  const paths: string[] = [];
  const passedOver: PassedOver[] = [];
  const entered = new Set<string>();
  const visit = (folder: string, inherited: readonly TextFile[]): void => {
    const real = tree.realPath(folder);
    if (real === undefined || entered.has(real)) return;
    entered.add(real);
    const names = tree.list(folder).map(({ name }) => name);
    const own = IGNORE_FILES.filter((name) => names.includes(name)).map((name) => child(folder, name));
    const ignoreFiles = [...inherited, ...readAll(tree, own)];
    const isHidden = (path: string, slash = ""): boolean => {
      const verdict = (file: TextFile): boolean | undefined =>
        ignoresPath(file, relative(dirname(file.path), path) + slash);
      const by = ignoreFiles.findLast((file) => verdict(file) !== undefined);
      if (!by || !verdict(by)) return false;
      const skill = slash ? child(path, "SKILL.md") : path;
      const because = `${tree.show(by.path)} ignores it`;
      if (tree.isFile(skill)) passedOver.push({ path: skill, reason: "disabled", because, isNormal: true });
      return true;
    };
    const skill = child(folder, "SKILL.md");
    if (names.includes("SKILL.md") && tree.isFile(skill) && !isHidden(skill)) return void paths.push(skill);
    const takesLoose = (folder === root.path) === (root.looseFiles === "top");
    for (const name of names.filter((each) => !/^(?:\.|node_modules$|SKILL\.md$)/.test(each))) {
      const path = child(folder, name);
      if (!tree.isFolder(path)) {
        if (takesLoose && name.endsWith(".md") && !isHidden(path)) paths.push(path);
      } else if (!isHidden(path, "/")) visit(path, ignoreFiles);
    }
  };
  if (tree.isFile(root.path)) paths.push(root.path);
  else visit(root.path, []);
  return { paths, passedOver };
}
