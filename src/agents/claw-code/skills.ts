import { cached, oncePer, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, child } from "../../files/paths.ts";
import type { Source } from "../../prompt/prompt.ts";
import { fileSource } from "../shared/sources.ts";
import { SKILL_FOLDERS } from "./data.ts";

function skillsIn(tree: FileTree, root: string): Source[] {
  return tree.list(root).flatMap(({ name }) => {
    const file = tree.read(child(root, `${name}/SKILL.md`));
    const trigger = { when: `the skill ${name} is asked for by name` };
    return file ? fileSource(file, { kind: "skill", load: "on-demand", name, trigger }) : [];
  });
}

const foundIn = oncePer((_: FileTree) => new Map<string, Source[]>());

/** No request lists skills, so they cost nothing until one is used. */
export function findSkills(tree: FileTree, cwd: string): Source[] {
  return unique([...ancestors(cwd), tree.home]).flatMap((folder) =>
    cached(foundIn(tree), folder, () => SKILL_FOLDERS.flatMap((name) => skillsIn(tree, child(folder, name)))),
  );
}
