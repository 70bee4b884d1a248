import type { Unchecked } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { parseClaudeFrontmatter, uncheckedFrontmatter } from "./instructions/index.ts";
import { skillsIn } from "./skills.ts";

const MAX_DEPTH = 3;

function strays(tree: FileTree, path: string, unchecked: Unchecked[]): string[] {
  if (!tree.isFolder(path)) {
    const file = path.endsWith(".md") ? tree.read(path) : undefined;
    if (file) unchecked.push(...uncheckedFrontmatter(file));
    return file && parseClaudeFrontmatter(file).fields?.get("description") ? [path] : [];
  }
  if (tree.isFile(child(path, "SKILL.md")) || tree.exists(child(path, ".claude-plugin"))) return [];
  const miscased = tree.list(path).filter(({ name }) => name.toLowerCase() === "skill.md");
  if (miscased.length) return miscased.map(({ name }) => child(path, name));
  return findSkillFiles(tree, path, { maxDepth: MAX_DEPTH, entersSkills: false });
}

/** The files under a `.claude` folder's `skills` that are written as skills and lie where none is looked for. */
export function misplacedSkills(tree: FileTree, folder: string): Loaded {
  const root = child(folder, "skills");
  const loaded = new Set(skillsIn(tree, folder).map(({ file }) => tree.realPath(file.path)));
  const unchecked: Unchecked[] = [];
  const passedOver = tree
    .list(root)
    .filter(({ name }) => !/^[._]/.test(name))
    .flatMap(({ name }) => strays(tree, child(root, name), unchecked))
    .filter((path) => !loaded.has(tree.realPath(path)))
    .map((path): PassedOver => {
      const name = dirname(path) === root ? basename(path, ".md") : basename(dirname(path));
      return {
        path,
        reason: "wrong-place",
        because: "a skill must be a file named SKILL.md, exactly one folder below .claude/skills",
        remedy: { text: `Move it to ${tree.show(root)}/${name === "SKILL" ? "NAME" : name}/SKILL.md.` },
      };
    });
  return { passedOver, unchecked };
}
