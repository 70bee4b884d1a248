import type { Agent } from "../agents/shared/agent.ts";
import { findSkillFiles } from "../agents/shared/skill-files.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename, child, dirname, isWithin } from "../files/paths.ts";
import { frontmatterOf } from "../parse/frontmatter.ts";
import type { PassedOver, Prompt } from "../prompt/prompt.ts";

const MOST_DEPTH = 10;
/** People put what they have set aside under such a name. */
const SET_ASIDE = /^[._]|^(?:node_modules|archived?|disabled|drafts?|old|templates?|readme\.md)$/i;
/** No agent reads a rule or a subagent from such a file. */
const WRONG_ENDING = /\.(?:txt|markdown|mdx)$/i;

type Stray = Pick<PassedOver, "path" | "because"> & { advice: string };

function hasFields(tree: FileTree, path: string, pattern: RegExp): boolean {
  const file = tree.read(path);
  return pattern.test((file && frontmatterOf(file)?.source) ?? "");
}

/** One entry of a folder of skills that is written as a skill, and does not have a skill's shape. */
function straySkill(tree: FileTree, path: string): Stray | undefined {
  const skills = tree.show(dirname(path));
  if (!tree.isFolder(path)) {
    const name = basename(path, ".md").replace(/^skill$/i, "NAME");
    const isSkill = path.endsWith(".md") && hasFields(tree, path, /^description:/m);
    const because = "a skill must be a file named SKILL.md, in a folder of its own";
    return isSkill ? { path, because, advice: `Move it to ${skills}/${name}/SKILL.md.` } : undefined;
  }
  const names = tree.list(path).map(({ name }) => name);
  if (names.includes("SKILL.md") || names.some((name) => /^\.\w+-plugin$/.test(name))) return undefined;
  const miscased = names.find((name) => /^skills?\.md$/i.test(name));
  if (miscased)
    return {
      path: child(path, miscased),
      because: "a skill's file must be named SKILL.md",
      advice: "Rename it to SKILL.md.",
    };
  const enters = (name: string): boolean => !SET_ASIDE.test(name);
  const [deep] = findSkillFiles(tree, path, { maxDepth: MOST_DEPTH, entersSkills: false, enters });
  if (!deep) return undefined;
  const advice = `Move its folder to ${skills}/${basename(dirname(deep))}.`;
  return { path: deep, because: `the agent does not look for skills this far below ${skills}`, advice };
}

function strayText(tree: FileTree, path: string): Stray | undefined {
  if (!WRONG_ENDING.test(path) || !hasFields(tree, path, /^\w+:/m)) return undefined;
  const advice = "Give it the ending that the agent's own files in this folder have.";
  return { path, because: "the agent does not read files with this ending", advice };
}

/** The files in an agent's own folders that look meant for it, and that its loaders never came upon. */
export function strayFiles(
  tree: FileTree,
  agent: Agent,
  workspaces: readonly string[],
  prompts: readonly Prompt[],
): PassedOver[] {
  const folders = [
    ...(agent.contentFolders ?? []).map((name) => child(tree.root, name)),
    ...workspaces.map((workspace) => child(workspace, "skills")),
  ];
  const strays = folders.flatMap((folder) =>
    tree.list(folder).flatMap(({ name }) => {
      const entry = child(folder, name);
      const stray = !SET_ASIDE.test(name) && (basename(folder) === "skills" ? straySkill : strayText)(tree, entry);
      return stray ? { ...stray, entry: tree.realPath(entry) ?? entry } : [];
    }),
  );
  if (strays.length === 0) return [];
  const met = prompts
    .flatMap(({ sources, passedOver }) => [...sources, ...passedOver])
    .flatMap(({ path }) => (path && tree.realPath(path)) || []);
  return strays
    .filter(({ entry }) => !met.some((path) => isWithin(path, entry)))
    .map(({ path, because, advice }) => ({ path, reason: "wrong-place", because, remedy: { text: advice } }));
}
