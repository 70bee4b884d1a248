import type { Agent } from "../agents/shared/agent.ts";
import { findSkillFiles, isSetAside } from "../agents/shared/skill-files.ts";
import type { FileTree } from "../files/file-tree.ts";
import { basename, child, dirname, isWithin } from "../files/paths.ts";
import { frontmatterOf } from "../parse/frontmatter.ts";
import type { PassedOver, Prompt } from "../prompt/prompt.ts";

const MOST_DEPTH = 10;
/** No agent reads a rule or a subagent from such a file. */
const WRONG_ENDING = /\.(?:txt|markdown|mdx)$/i;
/** Other programs keep rules in these. */
const SHARED_FOLDERS = [".agents", ".github"];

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
  const enters = (name: string): boolean => !isSetAside(name);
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

/** Skills in `skill`, beside where `skills` would be. */
function inSingularFolder(tree: FileTree, skills: string): Stray[] {
  const because = `the folder that is read is ${tree.show(skills)}`;
  return findSkillFiles(tree, skills.slice(0, -1), { maxDepth: 1, entersSkills: false }).map((path) => ({
    path,
    because,
    advice: `Move its folder to ${tree.show(skills)}.`,
  }));
}

/** Pages in a `rules` folder, which other agents have and this one does not. A mention of rules may be what loads them. */
function inRulesFolder(tree: FileTree, agent: Agent, prompts: readonly Prompt[]): Stray[] {
  const { contentFolders = [], ownFolders = [], marks = [] } = agent;
  const own = ownFolders.find((name) => contentFolders.includes(`${name}/skills`) && !SHARED_FOLDERS.includes(name));
  if (!own || contentFolders.includes(`${own}/rules`)) return [];
  const inside = (folder: string): string[] => tree.list(folder).map(({ name }) => child(folder, name));
  const pages = inside(child(tree.root, `${own}/rules`)).filter(
    (path) => /\.mdc?$/.test(path) && !isSetAside(basename(path)),
  );
  if (pages.length === 0) return [];
  const pointers = [
    ...prompts.flatMap(({ sources }) => sources.flatMap(({ path }) => path ?? [])),
    ...marks.map((name) => child(tree.root, name.replace(/\/$/, ""))),
    ...inside(child(tree.root, own)),
  ];
  if (pointers.some((path) => tree.isFile(path) && /rules\/|[-/]rules\b/.test(tree.read(path)?.text ?? ""))) return [];
  const advice = "Move its text to the agent's instruction file, or say there when to read it.";
  return pages.map((path) => ({ path, because: `the agent loads no instructions from ${own}/rules`, advice }));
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
  const beside = [
    ...folders.filter((folder) => basename(folder) === "skills").flatMap((folder) => inSingularFolder(tree, folder)),
    ...inRulesFolder(tree, agent, prompts),
  ].map((stray) => ({ ...stray, entry: tree.realPath(stray.path) ?? stray.path }));
  const inside = folders.flatMap((folder) =>
    tree.list(folder).flatMap(({ name }) => {
      const entry = child(folder, name);
      const stray = !isSetAside(name) && (basename(folder) === "skills" ? straySkill : strayText)(tree, entry);
      return stray ? { ...stray, entry: tree.realPath(entry) ?? entry } : [];
    }),
  );
  const strays = [...inside, ...beside];
  if (strays.length === 0) return [];
  const met = prompts
    .flatMap(({ sources, passedOver }) => [...sources, ...passedOver])
    .flatMap(({ path }) => (path && tree.realPath(path)) || []);
  return strays
    .filter(({ entry }) => !met.some((path) => isWithin(path, entry)))
    .map(({ path, because, advice }) => ({ path, reason: "wrong-place", because, remedy: { text: advice } }));
}
