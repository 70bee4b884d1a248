import type { Unchecked } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { findSkillFiles, isSetAside } from "../shared/skill-files.ts";
import { RESERVED_FOLDER } from "./data.ts";
import { skillProblems } from "./frontmatter-checks.ts";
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

/** The skills of a `.claude` folder that lie where none is looked for, and the keys that are passed over in the rest. */
export function misplacedSkills(tree: FileTree, folder: string): Loaded {
  const root = child(folder, "skills");
  const skills = skillsIn(tree, folder);
  const loaded = new Set(skills.map(({ file }) => tree.realPath(file.path)));
  const unchecked: Unchecked[] = [];
  const passedOver = tree
    .list(root)
    .filter(({ name }) => !isSetAside(name) && name !== RESERVED_FOLDER)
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
  const reserved = child(root, `${RESERVED_FOLDER}/SKILL.md`);
  if (tree.isFile(reserved)) {
    const because = `the folder ${RESERVED_FOLDER} is kept for the skills of the user's account`;
    passedOver.push({ path: reserved, reason: "wrong-place", because, remedy: { text: "Rename the folder." } });
  }
  return { passedOver, unchecked, problems: skills.flatMap(({ file }) => skillProblems(file)) };
}
