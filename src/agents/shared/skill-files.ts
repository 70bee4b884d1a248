import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";

export interface SkillScan {
  /** How many folders below the root a SKILL.md may lie. */
  maxDepth: number;
  /** Whether to look for more skills inside a skill's folder. */
  entersSkills: boolean;
  /** Whether to enter a folder, which may be a link. */
  enters?: (name: string, path: string) => boolean;
}

/** The SKILL.md files under a root, depth first and by name. A folder that two links lead to is entered once. */
export function findSkillFiles(tree: FileTree, root: string, { maxDepth, entersSkills, enters }: SkillScan): string[] {
  const found: string[] = [];
  const entered = new Set<string>();
  const visit = (folder: string, depth: number): void => {
    const real = tree.realPath(folder);
    if (real === undefined || entered.has(real)) return;
    entered.add(real);
    const entries = tree.list(folder);
    const isSkill = entries.some(({ name, kind }) => name === "SKILL.md" && kind !== "folder");
    if (isSkill) found.push(child(folder, "SKILL.md"));
    if (depth >= maxDepth || (isSkill && !entersSkills)) return;
    for (const { name, kind } of entries) {
      const path = child(folder, name);
      if ((kind === "folder" || kind === "link") && (enters?.(name, path) ?? true)) visit(path, depth + 1);
    }
  };
  visit(root, 0);
  return found;
}

/** People put what they have set aside under such a name. */
export const isSetAside = (name: string): boolean =>
  /^[._]|^(?:node_modules|archived?|disabled|drafts?|old|templates?|readme\.md)$/i.test(name);
