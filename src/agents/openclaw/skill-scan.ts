import { compareText } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, isWithin } from "../../files/paths.ts";
import { DEPTH } from "./skill-data.ts";

export interface SkillRoot {
  path: string;
  maxDepth: number;
  /** The folders outside the root that links may lead to. */
  linkTargets: readonly string[] | "anywhere";
}

export interface Candidate {
  path: string;
  /** The path that the listing gives. */
  listedPath: string;
  /** The highest place by name, from 1, that any folder on the way to it has among its siblings. */
  rank: number;
  /** Why OpenClaw does not look there. */
  because?: string;
}

const SKILL_FILE = "SKILL.md";
const NEVER_ENTERED = ["node_modules", ".git"];
/** How far below OpenClaw's own depth we look, to say what it misses. */
const EXTRA_DEPTH = 2;

/** English collation. Plain names have the same order without it, which saves loading it. */
export function compareNames(a: string, b: string): number {
  return /^[a-z0-9/-]*$/.test(a + b) ? compareText(a, b) : a.localeCompare(b, "en");
}

/** Every SKILL.md under a root, including those that OpenClaw does not reach. */
export function scanRoot(tree: FileTree, root: SkillRoot, isEarly: boolean): Candidate[] {
  const found: Candidate[] = [];
  const linkedGroups = new Set<string>();
  const real = (path: string): string => tree.realPath(path) ?? path;
  const isSkill = (folder: string): boolean => tree.isFile(child(folder, SKILL_FILE));
  const foldersIn = (folder: string): string[] =>
    tree
      .list(folder)
      .filter(({ name, kind }) => kind !== "file" && !NEVER_ENTERED.includes(name))
      .map(({ name }) => child(folder, name))
      .filter((path) => tree.isFolder(path));
  const { linkTargets } = root;
  const mayReach = (path: string): boolean =>
    linkTargets === "anywhere" || [root.path, ...linkTargets].some((folder) => isWithin(real(path), real(folder)));
  // A root may keep its skills in a `skills` folder, which then adds no depth.
  const inner = child(root.path, "skills");
  const readsOnlyInner = isEarly && foldersIn(inner).some(isSkill);
  const hasInner = isEarly ? readsOnlyInner : !isSkill(inner);

  const whyNotEntered = (folder: string, parent: string, depth: number, maxDepth: number): string | undefined => {
    if (basename(folder).startsWith(".")) return `the name of the folder ${tree.show(folder)} starts with a dot`;
    if (!mayReach(folder)) return `the link ${tree.show(folder)} leads out of ${tree.show(root.path)}`;
    if (readsOnlyInner && parent === root.path) {
      return folder === inner ? undefined : `only ${tree.show(inner)} is searched once that holds a skill`;
    }
    if (isSkill(parent)) return `${tree.show(child(parent, SKILL_FILE))} ends the search above it`;
    return depth > maxDepth
      ? `it is more than ${count(maxDepth, "folder")} deep in ${tree.show(root.path)}`
      : undefined;
  };

  const visit = (folder: string, depth: number, maxDepth: number, rank: number, because?: string): void => {
    if (isSkill(folder)) {
      const path = child(folder, SKILL_FILE);
      const staysInside = isEarly ? mayReach(path) : isWithin(real(path), real(folder));
      const listedPath = linkTargets === "anywhere" ? child(real(folder), SKILL_FILE) : path;
      const escapes = staysInside ? undefined : "it is a link to a file outside its folder";
      found.push({ path, listedPath, rank, because: because ?? escapes });
    } else if (tree.isLink(folder)) {
      if (linkedGroups.has(real(folder))) return;
      linkedGroups.add(real(folder));
    }
    if (depth >= maxDepth + EXTRA_DEPTH) return;
    let place = 0;
    for (const next of foldersIn(folder)) {
      if (!basename(next).startsWith(".")) place++;
      const reason = because ?? whyNotEntered(next, folder, depth + 1, maxDepth);
      if (next === inner && hasInner) visit(next, 0, isEarly ? maxDepth : DEPTH.usual, 0, reason);
      else visit(next, depth + 1, maxDepth, Math.max(rank, place), reason);
    }
  };
  visit(root.path, 0, root.maxDepth, 0);
  const folderOf = ({ path }: Candidate): string => path.slice(root.path.length, -SKILL_FILE.length - 1);
  return isEarly ? found : found.sort((a, b) => compareNames(folderOf(a), folderOf(b)));
}
