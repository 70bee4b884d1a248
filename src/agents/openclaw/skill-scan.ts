import { count } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, isWithin } from "../../files/paths.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { compareNames } from "../shared/name-order.ts";
import { DEPTH } from "./skill-data.ts";

export interface SkillRoot {
  path: string;
  maxDepth: number;
  /** The folders outside the root that links may lead to. */
  linkTargets: readonly string[] | "anywhere";
  plugin?: Plugin;
  /** Whether its faults are for someone other than the user to mend. */
  isThirdParty?: boolean;
  /** Its skills, where they need no search. */
  files?: readonly string[];
  /** The link by which the listing gives a plugin's skill, if it has one. */
  linkOf?(file: string): string | undefined;
  /** Where a file of the repository's own plugin would lie once installed. */
  installedAt?(file: string): string;
}

/** Why OpenClaw does not look in a place. One that may be out of its way on purpose has no remedy. */
type Obstacle = Pick<PassedOver, "because" | "remedy">;

export interface Candidate {
  path: string;
  /** The path that the listing gives. */
  listedPath: string;
  /** The highest place by name, from 1, that any folder on the way to it has among its siblings. */
  rank: number;
  obstacle?: Obstacle;
}

const SKILL_FILE = "SKILL.md";
const NEVER_ENTERED = ["node_modules", ".git"];
/** How far below OpenClaw's own depth we look, to say what it misses. */
const EXTRA_DEPTH = 2;

const LINKED_FILE: Obstacle = {
  because: "it is a link to a file outside its folder",
  remedy: { text: "Replace the link with the file itself." },
};

/** Every SKILL.md under a root, including those that OpenClaw does not reach. */
export function scanRoot(tree: FileTree, root: SkillRoot, isEarly: boolean): Candidate[] {
  if (root.files) return root.files.map((path, index) => ({ path, listedPath: path, rank: index + 1 }));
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

  const moveTo = (folder: string): Obstacle["remedy"] => ({
    text: `Move its folder directly into ${tree.show(folder)}.`,
  });
  const whyNotEntered = (folder: string, parent: string, depth: number, maxDepth: number): Obstacle | undefined => {
    if (basename(folder).startsWith(".")) {
      return { because: `the name of the folder ${tree.show(folder)} starts with a dot` };
    }
    if (!mayReach(folder)) {
      const orAllow = isEarly ? "" : ", or add its target to skills.load.allowSymlinkTargets";
      const remedy = { text: `Replace the link with the folder itself${orAllow}.` };
      return { because: `the link ${tree.show(folder)} leads out of ${tree.show(root.path)}`, remedy };
    }
    if (readsOnlyInner && parent === root.path) {
      const because = `only ${tree.show(inner)} is searched once that holds a skill`;
      return folder === inner ? undefined : { because, remedy: moveTo(inner) };
    }
    if (isSkill(parent)) return { because: `${tree.show(child(parent, SKILL_FILE))} ends the search above it` };
    if (depth <= maxDepth) return undefined;
    const because = `it is more than ${count(maxDepth, "folder")} deep in ${tree.show(root.path)}`;
    return { because, remedy: moveTo(readsOnlyInner ? inner : root.path) };
  };

  const visit = (folder: string, depth: number, maxDepth: number, rank: number, obstacle?: Obstacle): void => {
    if (isSkill(folder)) {
      const path = child(folder, SKILL_FILE);
      const staysInside = isEarly ? mayReach(path) : isWithin(real(path), real(folder));
      const listedPath = linkTargets === "anywhere" ? child(real(folder), SKILL_FILE) : path;
      found.push({ path, listedPath, rank, obstacle: obstacle ?? (staysInside ? undefined : LINKED_FILE) });
    } else if (tree.isLink(folder)) {
      if (linkedGroups.has(real(folder))) return;
      linkedGroups.add(real(folder));
    }
    if (depth >= maxDepth + EXTRA_DEPTH) return;
    let place = 0;
    for (const next of foldersIn(folder)) {
      if (!basename(next).startsWith(".")) place++;
      const reason = obstacle ?? whyNotEntered(next, folder, depth + 1, maxDepth);
      if (next === inner && hasInner) visit(next, 0, isEarly ? maxDepth : DEPTH.usual, 0, reason);
      else visit(next, depth + 1, maxDepth, Math.max(rank, place), reason);
    }
  };
  visit(root.path, 0, root.maxDepth, 0);
  const folderOf = ({ path }: Candidate): string => path.slice(root.path.length, -SKILL_FILE.length - 1);
  return isEarly ? found : found.sort((a, b) => compareNames(folderOf(a), folderOf(b)));
}
